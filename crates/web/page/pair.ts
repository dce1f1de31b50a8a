// The pair: two grids to edit, their square, and why it is or is not bimagic.

import { Board, longest } from "./board";
import { type Part, attempt, button, element, find, onPointing, readdress } from "./dom";
import { Job } from "./job";
import { Keep } from "./keep";
import { type Cells, type Condition, type Judgement, type Vocabulary, quick } from "./library";
import { Source } from "./source";

type Pair = [a: Cells, b: Cells];

export function pair(root: HTMLElement, { famous }: Vocabulary): Part {
  const alert = find(root, ".status [role=alert]");
  const [undo, redo] = [find(root, ".undo", HTMLButtonElement), find(root, ".redo", HTMLButtonElement)];
  const [keep, job] = [new Keep(find(root, ".keep"), "pair"), new Job(find(root, ".job"), find(root, ".rearrange"))];
  const boards = ["A", "B", "The square"].map((name, side) =>
    new Board(find(root, `.board:nth-child(${side + 1})`), name, side < 2 ? (cell, text) => edit(side, cell, text) : undefined));

  /** Every pair so far, and the place of the one that is shown. */
  let history: Pair[] = [];
  let place = -1;
  /** The cell whose entry is half typed, which is then one step of the history. */
  let typing = "";
  /** Changes wait for each other, as each starts from the last one's pair. */
  let queue = Promise.resolve();

  function inTurn(work: () => Promise<void>): void {
    queue = queue.then(() => attempt(alert, work));
  }

  /** Makes this the newest pair, unless the library refuses it. */
  async function adopt([a, b]: Pair, cell = "", command?: string): Promise<void> {
    const judgement = await quick.ask("pair", { a, b });
    if (!command) job.clear();
    if (!cell || cell !== typing) place++;
    history = [...history.slice(0, place), [a, b]];
    typing = cell;
    show({ ...judgement, command: command ?? judgement.command });
  }

  function edit(side: number, cell: number, text: string): boolean {
    const isComplete = text.length >= longest(history[place]?.[side] ?? []);
    inTurn(async () => {
      const now = history[place];
      if (!now || !text) return;
      await adopt(now.map((cells, it) => (it === side ? cells.with(cell, text) : cells)) as Pair, `${side} ${cell}`);
      if (isComplete) typing = "";
      for (const board of boards.filter((_, it) => it !== side)) board.reveal(cell);
    });
    return isComplete;
  }

  function travel(steps: number): void {
    inTurn(async () => {
      const [a, b] = history[place + steps] ?? [];
      if (!a || !b) return;
      job.clear();
      [place, typing] = [place + steps, ""];
      show(await quick.ask("pair", { a, b }));
    });
  }

  function show({ verdict, isBimagic, formula, needed, sheets, conditions, command }: Judgement): void {
    sheets.forEach((sheet, side) => boards[side]?.show(sheet));
    if (!typing) boards.forEach((board) => board.resetField());
    find(root, ".formula").textContent = formula;
    find(root, ".needed").textContent = needed;
    Object.assign(find(root, ".verdict"), { textContent: verdict, className: `verdict ${isBimagic ? "yes" : "no"}` });
    conditions.forEach((condition, index) => showCondition(find(root, `.conditions > :nth-child(${index + 1})`), condition));
    // They stay focusable, so that the keyboard keeps its place.
    undo.ariaDisabled = String(place === 0);
    redo.ariaDisabled = String(place === history.length - 1);
    keep.show(sheets.map(({ cells }) => cells), command);
    readdress();
  }

  function showCondition(item: HTMLElement, { summary, faults, more }: Condition): void {
    const point = (cells: number[]): void => boards.forEach((board) => board.point(cells));
    const reasons = faults.map(({ name, cells }) => {
      const reason = button(name, () => undefined);
      onPointing(reason, () => point(cells), () => point([]));
      return element("li", {}, reason);
    });
    point([]);
    Object.assign(find(item, ".summary"), { textContent: summary, className: `summary ${faults.length > 0 ? "no" : "yes"}` });
    find(item, "ul").replaceChildren(...reasons, ...(more > 0 ? [element("li", {}, `and ${more} more`)] : []));
  }

  function showBoyer(): void {
    inTurn(async () => {
      const text = famous.find(({ name }) => name === "boyer-square")?.text;
      const { grids } = await quick.ask("read", { bytes: new TextEncoder().encode(text), remedies: [] });
      await adopt(await quick.ask("digits", { grids: grids.map(({ cells }) => cells) }));
    });
  }

  const source = new Source(find(root, ".source"), root, async (grids, isWhole) => {
    if (!isWhole) return;
    const both = await quick.ask("digits", { grids: grids.map(({ cells }) => cells) });
    inTurn(() => adopt(both));
  });
  find(root, ".boards").onpaste = (event): void => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!/[\s,]/.test(text.trim())) return;
    event.preventDefault();
    source.readText(text);
  };

  undo.onclick = (): void => travel(-1);
  redo.onclick = (): void => travel(1);
  find(root, ".boyer").onclick = showBoyer;
  root.onkeydown = (event): void => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (!isUndo || event.target === source.text) return;
    event.preventDefault();
    travel(event.shiftKey ? 1 : -1);
  };

  const exchange = find(root, "form", HTMLFormElement);
  exchange.onsubmit = (event): void => {
    event.preventDefault();
    const value = (name: string): string => find<HTMLInputElement>(exchange, `[name=${name}]`).value.trim();
    const [what, sides, both] = [value("what"), value("sides"), [value("first"), value("second")]];
    inTurn(async () => {
      const next = history[place]?.map(async (square, side) => (sides.includes(String(side)) ? quick.ask("exchange", { square, what, both }) : square));
      if (next) await adopt((await Promise.all(next)) as Pair);
    });
  };

  find(root, ".rearrange").onclick = (): void => job.run(async (library) => {
    const [a = [], b = []] = history[place] ?? [];
    const sudoku = find(root, ".sudoku", HTMLInputElement).checked;
    const found = await library.ask("rearrange", { a, b, sudoku });
    await adopt(found.pair, "", found.command);
    return found.steps ? [`the steps: ${found.steps}`] : [];
  });

  return {
    address(): URLSearchParams {
      const [a, b] = history[place] ?? [];
      return new URLSearchParams(a && b ? { a: a.join(" "), b: b.join(" ") } : {});
    },
    open(address): void {
      const [a, b] = ["a", "b"].map((name) => address.get(name)?.split(" "));
      if (history.length === 0) showBoyer();
      if (a ?? b) inTurn(() => adopt([a ?? [], b ?? []]));
    },
  };
}
