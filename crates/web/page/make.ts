// Make: a form whose fields are the request's settings, the planner's word on it, and the run.

import { Board } from "./board";
import { type Part, element, find, readdress, sentence } from "./dom";
import { Job } from "./job";
import { type Cells, type Fields, Library, Stopped, type Vocabulary, orderOf, quick } from "./library";
import { Report } from "./report";

/** Another square gets a random seed below this, which is short enough to quote. */
const SEEDS = 1e6;

export function make(root: HTMLElement, { properties }: Vocabulary): Part {
  const form = find(root, "form", HTMLFormElement);
  const fields = [...form.querySelectorAll<HTMLInputElement | HTMLTextAreaElement>("[name]")];
  const [more, given] = [find(form, "[name=require]", HTMLInputElement), find(form, "[name=given]", HTMLTextAreaElement)];
  const [start, cellsPanel] = [find(root, ".start", HTMLButtonElement), find(root, ".cells")];
  const [report, job, planner] = [new Report(find(root, ".report")), new Job(find(root, ".job"), start), new Library()];
  const boxes = properties.map(({ name, definition }) => {
    const box = element("input", { type: "checkbox", value: name });
    find(form, ".chips").append(element("label", { className: "chip", title: definition }, box, name));
    return box;
  });

  let cells: Cells = [];
  const board = new Board(find(cellsPanel, ".board"), "Cells to keep", (cell, text) => {
    cells[cell] = text;
    const order = orderOf(cells);
    const row = (index: number): string => cells.slice(index * order, (index + 1) * order).map((it) => it || ".").join(" ");
    given.value = Array.from({ length: order }, (_, index) => row(index).replace(/[ .]+$/, "")).join(" / ").replace(/[ /]+$/, "");
    return false;
  });

  function request(): Fields {
    // In a grid from a spreadsheet, the blanks at the ends are cells.
    const filled = Object.fromEntries(fields.map(({ name, value }) => [name, value.trim().includes("\n") ? value : value.trim()]));
    const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
    filled.require = [...ticked, ...more.value.split(/[ ,]+/).filter(Boolean)].join(",");
    return Object.fromEntries(Object.entries(filled).filter(([, text]) => text));
  }

  function say(look: string, headline: string, ...lines: string[]): void {
    const heading = element("p", { className: `verdict ${look}` }, headline);
    find(root, ".plan").replaceChildren(heading, ...lines.map((line) => element("p", {}, sentence(line))));
    start.disabled = find(root, ".another", HTMLButtonElement).disabled = look !== "yes" && look !== "maybe";
  }

  /** Asks the planner, and shows the cells that are given. */
  async function plan(): Promise<void> {
    const asked = request();
    readdress();
    void quick.ask("given", { form: asked }).then((found) => {
      // An answer to an earlier request lacks the cells that were typed since.
      if (JSON.stringify(asked) !== JSON.stringify(request())) return;
      cells = found;
      cellsPanel.hidden = cells.length === 0;
      board.show({ cells, boxes: null, sums: [], failing: [], ringed: [] });
    }, () => undefined); // The planner gives the same reason.
    if (Object.keys(asked).length === 0) {
      planner.stop();
      return say("", "Choose an order", "The planner will say here whether such a square can be made.");
    }
    try {
      const { impossible, methods, isSure } = await planner.stop().ask("plan", { form: asked });
      const steps = methods.map((method, index) => `${index === 0 ? "by" : "or else by"} ${method}`);
      if (impossible) say("no", "Impossible", `there is none, since ${impossible}`);
      else say(isSure ? "yes" : "maybe", isSure ? "Possible" : "Worth trying", ...steps);
    } catch (why) {
      if (why instanceof Error && !(why instanceof Stopped)) say("no", "Not as it stands", why.message);
    }
  }

  function run(): void {
    report.hide();
    job.run(async (library) => {
      const { square, command } = await library.ask("make", { form: request() });
      await report.show(square, command);
      const top = find(root, ".actions");
      if (top.getBoundingClientRect().top > innerHeight / 2) top.scrollIntoView();
      return [];
    });
  }

  // A result belongs to its request, so it goes when that changes.
  form.oninput = (): void => {
    job.clear();
    report.hide();
    void plan();
  };
  form.onsubmit = (event): void => {
    event.preventDefault();
    run();
  };
  find(root, ".another").onclick = (): void => {
    find(form, "[name=seed]", HTMLInputElement).value = String(Math.floor(Math.random() * SEEDS));
    readdress();
    run();
  };

  return {
    address: () => new URLSearchParams(request()),
    open(address): void {
      const required = address.get("require")?.split(",") ?? [];
      for (const field of fields) field.value = address.get(field.name) ?? "";
      for (const box of boxes) box.checked = required.includes(box.value);
      more.value = required.filter((name) => !boxes.some((box) => box.value === name)).join(",");
      job.clear();
      report.hide();
      void plan().then(() => {
        if (!start.disabled) run();
      });
    },
  };
}
