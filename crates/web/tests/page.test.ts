import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";

import { byCommand, file, onPage, press, saved, sees, shell, square, words } from "./browser";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
const boyer = words(shell("bimagic combine boyer-a boyer-b"));

void test("the page is under 4 MB", () => assert.ok(statSync(file).size < 4e6));

onPage("the pair opens on Boyer's, follows an edit by keyboard, and undoes it", "", async (page) => {
  await sees(page, ".verdict", /^a bimagic pair/);
  assert.deepEqual(await square(page), boyer);
  assert.deepEqual(words(await byCommand(page)), boyer);
  assert.equal(await page.locator(".pair .sum", { hasText: "20049" }).count(), 20);
  for (let presses = 0; presses < 7; presses++) await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("2");
  await sees(page, ".verdict", "A is not Latin");
  await sees(page, ".conditions", "in A, row 1 holds 2 twice");
  await sees(page, ".conditions", "(5, 9) is missing");
  assert.deepEqual(await page.locator(".board:nth-child(3) .ringed").allTextContents(), ["18", "18"]);
  await sees(page, ".command", "verify --as-pair");
  await page.keyboard.type("x");
  await sees(page, "[role=alert]", "row 1, column 2");
  await page.keyboard.press("Control+z");
  await sees(page, ".verdict", /^a bimagic pair/);
  assert.deepEqual(await square(page), boyer);
});

onPage("an exchange spoils the pair, its address shares it, and rearranging mends it", "#pair", async (page) => {
  await page.getByLabel("What to exchange").selectOption("symbols");
  await page.getByLabel("The first", { exact: true }).fill("1");
  await page.getByLabel("The second").fill("2");
  await press(page, "Exchange");
  await sees(page, ".verdict", "wrong sums");
  await sees(page, ".conditions", /row \d has \d+, not 144/);
  await page.waitForURL(/a=1\+5\+8\+2/);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await sees(other, ".verdict", "wrong sums");
  assert.deepEqual(await square(other), await square(page));
  await other.getByLabel("keep the boxes").check();
  await press(other, /^Rearrange/);
  await sees(other, ".verdict", /^a bimagic pair/);
  await sees(other, ".summary", /A: .*sudoku.*B: .*sudoku/s);
  await sees(other, ".command", "--sudoku --box 3x3");
  assert.deepEqual(await square(other), words(await byCommand(other)));
});

onPage("the formula follows the symbols, and lines are exchanged in one grid or in both", "#pair?a=1+2+0+0+1+2+2+0+1&b=1+3+2+3+2+1+2+1+3", async (page) => {
  await sees(page, ".formula", /^3A \+ B$/);
  const exchange = async (what: string, sides: string, second: string): Promise<void> => {
    await page.getByLabel("What to exchange").selectOption(what);
    await page.getByLabel("In which grids").selectOption({ label: sides });
    await page.getByLabel("The first", { exact: true }).fill("1");
    await page.getByLabel("The second").fill(second);
    await press(page, "Exchange");
  };
  await exchange("rows", "in both", "4");
  await sees(page, "[role=alert]", "“4” is not one of the rows");
  await exchange("rows", "in both", "3");
  await page.waitForURL(/a=2\+0\+1\+0\+1\+2\+1\+2\+0&b=2\+1\+3\+3\+2\+1\+1\+3\+2$/);
  await exchange("columns", "in B", "2");
  await page.waitForURL(/a=2\+0\+1\+0\+1\+2\+1\+2\+0&b=1\+2\+3\+2\+3\+1\+3\+1\+2$/);
  await page.goto(page.url().replace(/\?.*/, "?a=2+3+1+1+2+3+3+1+2&b=0+2+1+2+1+0+1+0+2"));
  await sees(page, ".formula", /^3\(A − 1\) \+ B \+ 1$/);
  assert.deepEqual(await square(page), words("4 9 2 3 5 7 8 1 6"));
});

onPage("a pair whose entries collide is saved as text, and drawn as the command draws it", "#pair?a=1+2+2+1&b=1+2+2+1", async (page) => {
  await sees(page, ".verdict", "not orthogonal");
  assert.deepEqual(words(String(await saved(page, "CSV"))), words("1 2 2 1 1 2 2 1 1 4 4 1"));
  const drawn = shell("d=$(mktemp -d); bimagic draw <(echo 1 2 2 1) <(echo 1 2 2 1) --out $d/a.svg; cat $d/a.svg; rm -r $d");
  assert.equal(String(await saved(page, "SVG")), drawn);
});

onPage("check rings every entry that repeats", "#check?square=1+2+3+4+1+6+7+2+1", async (page) => {
  await sees(page, ".verdict", "ENTRIES REPEAT");
  assert.deepEqual(await page.locator(".check .ringed").allTextContents(), words("1 2 1 2 1"));
});

onPage("a pasted pair of order 100 can be edited at its far corner", "#pair", async (page) => {
  await page.getByText("Paste your own pair").click();
  await page.getByLabel("Paste two grids").fill(shell("bimagic construct mols --order 100 --squares 2"));
  await sees(page, ".summary", "10000 of the 10000 pairs");
  await page.locator(".pair .scroller").first().evaluate((it) => it.scrollTo(1e5, 1e5));
  await sees(page, '.pair .rows[style*="--after: 0"] .label', "100");
  const corner = page.locator(".pair .rows").first().locator(".row:last-child .cell").last();
  await corner.click();
  await page.keyboard.type((await corner.textContent()) === "7" ? "8" : "7");
  await sees(page, ".conditions", /in A, row 100 holds \d twice/);
  await sees(page, ".board:nth-child(3) .ringed", /\d/);
  assert.equal(await page.locator('.board:nth-child(3) .foot .wrong[title$="not 3333833350"]').count(), 100);
});

onPage("check judges a chosen grid, names it, and points at a property's cells", "#check", async (page) => {
  await page.getByLabel("Paste one square").fill(shell("bimagic convert lo-shu khajuraho --to latex"));
  await sees(page, ".kin", "lo-shu");
  await page.getByLabel(/^Grid/).selectOption({ index: 1 });
  await sees(page, ".kin", "khajuraho");
  await page.getByRole("button", { name: /^holds: +pandiagonal$/ }).hover();
  await sees(page, ".meaning", "broken diagonals");
  const cells = await square(page);
  assert.deepEqual(await page.locator(".pointed").allTextContents(), [1, 6, 11, 12].map((it) => cells[it]));
  assert.match(await byCommand(page), /^magic, normal: order 4/);
});

onPage("check keeps sums above 2^53 exact, and marks the lines that are one out", "#check", async (page) => {
  const big = 10n ** 30n;
  const rows = [[4n, 9n, 2n], [3n, 5n, 7n], [8n, 1n, 6n]].map((row) => row.map((it) => big + 2n * it + (it === 9n ? 1n : 0n)));
  const dataTransfer = await page.evaluateHandle((text) => {
    const files = new DataTransfer();
    files.items.add(new File([text], "<b>big.csv"));
    return files;
  }, rows.join("\n"));
  await page.getByLabel("Paste one square").dispatchEvent("drop", { dataTransfer });
  await sees(page, ".verdict", "not magic");
  await sees(page, ".notes", "<b>big.csv");
  assert.deepEqual(await page.locator(".check .wrong").allTextContents(), Array(2).fill(String(3n * big + 31n)));
  assert.equal(await page.locator(".check .hatched").count(), 5);
});

onPage("a refusal keeps the text, as text, and its remedy works", "#check", async (page) => {
  const [field, text] = [page.getByLabel("Paste one square"), "4 9 2\n3 <img/src=x> 7\n8 1 6"];
  await field.fill(text);
  await sees(page, "[role=alert]", "line 2");
  assert.equal(await field.inputValue(), text);
  assert.equal(await page.locator("img").count(), 0);
  await field.fill("4.000;9.000;2.000\n3.000;5.000;7.000\n8.000;1.000;6.000");
  await press(page, /decimal comma/);
  await sees(page, ".findings", "S1 = 15000");
});

onPage("a famous square gives the user's text back, and a file may be dropped in the margin", "#check", async (page) => {
  const [field, list] = [page.getByLabel("Paste one square"), page.getByLabel("A famous square")];
  await field.fill("1 2\n3 4");
  await list.selectOption("durer");
  await list.selectOption("khajuraho");
  await sees(page, ".kin", "khajuraho");
  await list.selectOption({ label: "Back to your own text" });
  assert.equal(await field.inputValue(), "1 2\n3 4");
  const dataTransfer = await page.evaluateHandle(() => {
    const files = new DataTransfer();
    files.items.add(new File(["4 9 2\n3 5 7\n8 1 6"], "square.txt"));
    return files;
  });
  await page.locator("footer").dispatchEvent("drop", { dataTransfer });
  await sees(page, ".kin", "lo-shu");
});

onPage("cells that are typed quickly are all kept, and a flag keeps its spelling", "#make", async (page) => {
  const entries = Array.from({ length: 30 }, (_, index) => String(index + 1));
  await page.getByLabel(/^Order/).fill("100");
  await page.getByText("Type them into a grid").click();
  await page.locator(".cells .cell").first().click();
  for (const entry of entries) {
    await page.keyboard.type(entry);
    await page.keyboard.press("ArrowRight");
  }
  assert.deepEqual(words(await page.locator("[name=given]").inputValue()), entries);
  await page.getByLabel(/^Seed/).fill("x");
  await sees(page, ".plan", "--seed");
  assert.match(await page.locator(".plan").innerText(), /--seed/);
});

onPage("each saved file is what the command writes", "#check?square=4+9+2+3+5+7+8+1+6", async (page) => {
  for (const format of ["CSV", "LaTeX", "HTML"]) {
    assert.equal(String(await saved(page, format)), shell(`bimagic convert lo-shu --to ${format.toLowerCase()}`));
  }
  assert.match(String(await saved(page, "SVG")), /^<svg[^]*>\s*15\s*</);
  assert.equal((await saved(page, "PNG")).toString("latin1", 1, 4), "PNG");
  await press(page, "Copy");
  await sees(page, ".keep", "Copied.");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), shell("bimagic convert lo-shu"));
});

onPage("make says why not, then keeps the given cells, and its address gives the same square", "#make", async (page) => {
  await page.getByLabel(/^Order/).fill("5");
  await page.getByLabel("bimagic", { exact: true }).check();
  await sees(page, ".plan", /Impossible.*since/);
  await page.getByLabel(/^Order/).fill("17");
  await page.getByText("Type them into a grid").click();
  await page.locator(".cells .cell").nth(18).click();
  await page.keyboard.type("79");
  await sees(page, ".plan", "balancing");
  await press(page, "Another");
  await sees(page, ".report .verdict", "bimagic, normal: order 17");
  assert.equal((await square(page))[18], "79");
  assert.deepEqual(await square(page), words(await byCommand(page)));
  await press(page, "Copy link");
  await sees(page, ".keep", "Link copied.");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const other = await page.context().newPage();
  await other.goto(link);
  await sees(other, ".report .verdict", "order 17");
  assert.deepEqual(await square(other), await square(page));
});

onPage("a long job shows its progress and stops, and the next one runs", "#make?order=352&require=multimagic:5", async (page) => {
  await sees(page, ".running", /\d+ of \d+/);
  await press(page, "Stop");
  await sees(page, ".job", "stopped after");
  await page.getByRole("link", { name: "bimagic of order 16" }).click();
  await sees(page, ".report .verdict", "bimagic, normal: order 16");
});

/** Some words from the name of a method, and a request that it answers. */
const METHODS: [method: string, request: string][] = [
  ["formula for the two digits", "order=8&require=most-perfect"],
  ["L-leap", "order=13&require=bordered"],
  ["Franklin", "order=16&require=franklin"],
  ["affine", "order=25&require=bimagic"],
  ["balancing", "order=14&require=bimagic"],
  ["balancing", "order=36&require=trimagic"],
  ["choosing", "order=7&pool=primes"],
  ["inflation", "order=20&require=bimagic,latin-pair"],
  ["relabelling", "order=19&require=bimagic,latin-pair"],
  ["stored pair", "order=13&require=bimagic,diagonal-pair"],
  ["orthogonal squares", "order=10&require=latin-pair"],
  ["Williams", "order=10&require=row-complete"],
  ["net search", "order=11&require=bimagic,latin-pair"],
  ["search by cells", "order=4&pool=primes"],
  ["search for magic squares", "order=5&given=7"],
  ["search for Latin squares", "order=9&require=sudoku&given=7"],
];

onPage("the page and the command give the same square for a seed", "#make", async (page) => {
  for (const [index, [method, request]] of METHODS.entries()) {
    const seed = String(2n ** 63n + BigInt(index));
    await page.goto(`${page.url().replace(/#.*/, "")}#make?${request}&seed=${seed}`);
    await sees(page, ".command", seed);
    await sees(page, ".job", method);
    assert.deepEqual(words(String(await saved(page, "CSV"))), words(await byCommand(page)), page.url());
  }
});

onPage("a finger can point at a property, and so can the keyboard", "#check?square=4+9+2+3+5+7+8+1+6", async (page) => {
  await page.getByRole("button", { name: "bimagic", exact: true }).tap();
  await sees(page, ".meaning", "the squares in row 1 sum to 101, not 95");
  assert.deepEqual(await page.locator(".pointed").allTextContents(), ["4", "9", "2"]);
  await page.keyboard.press("Shift+Tab");
  await sees(page, ".meaning b", await page.evaluate(() => document.activeElement?.textContent ?? "none"));
}, PHONE);

onPage("no part is wider than a phone", "", async (page) => {
  for (const hash of ["#pair", `#check?square=${boyer.join("+")}`, "#make?order=100&require=bimagic"]) {
    await page.goto(page.url().replace(/#.*|$/, hash));
    await sees(page, ".command", "bimagic");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, hash);
  }
}, PHONE);
