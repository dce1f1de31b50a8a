// Everything about one square: its verdict, sums, properties and relatives. Check and Make both end in it.

import { Board } from "./board";
import { attempt, element, fillFromTemplate, find, onPointing } from "./dom";
import { Keep } from "./keep";
import { type Cells, Library, type Property, type Shape, type Summary, quick } from "./library";

/** The findings that the page shows in another way, or that would fill it. */
const LEFT_OUT = ["holds", "famous", "canonical form"];

function listed(items: Summary["items"]): HTMLElement[] {
  const shown = items.filter(([label]) => !LEFT_OUT.includes(label));
  // The rows of a matrix are aligned by their spaces.
  const line = (text: string): HTMLElement => element(text.startsWith("[") ? "pre" : "p", {}, text);
  return shown.flatMap(([label, text]) => [element("dt", {}, label), element("dd", {}, ...text.split("\n").map(line))]);
}

export class Report {
  private readonly board: Board;
  private readonly keep: Keep;
  private readonly checker = new Library();
  private readonly power: HTMLSelectElement;
  private square: Cells = [];
  /** The property that is pointed at, its sets of cells, and which of them is shown. */
  private pointed?: { property: Property; shapes: Shape[]; index: number };

  constructor(private readonly root: HTMLElement) {
    fillFromTemplate(root, "report");
    this.board = new Board(find(root, ".board"), "The square");
    this.keep = new Keep(find(root, ".keep"), "square");
    this.power = find(root, "select", HTMLSelectElement);
    this.power.onchange = (): void => void attempt(find(root, ".title [role=alert]"), async () => {
      this.board.show((await quick.ask("check", { square: this.square, power: Number(this.power.value) })).sheet);
    });
  }

  hide(): void {
    this.checker.stop();
    this.root.hidden = true;
  }

  /** Shows a square, with the command that makes it or else the one that verifies it. */
  async show(square: Cells, command?: string): Promise<void> {
    const checked = await this.checker.stop().ask("check", { square, power: null });
    const { sheet, summary, properties } = checked;
    this.square = square;
    this.root.hidden = false;
    this.unpoint();
    this.board.show(sheet);
    this.keep.show([square], command ?? checked.command);
    this.power.value = String(sheet.sums.length);
    find(this.root, ".verdict").textContent = summary.headline;
    find(this.root, ".findings").replaceChildren(...listed(summary.items));
    find(this.root, ".holds").replaceChildren(...properties.filter((it) => !it.failure).map((it) => this.chip(it)));
    find(this.root, ".fails").replaceChildren(...properties.filter((it) => it.failure).map((it) => this.chip(it)));
    // Classifying a large Latin square takes a while, so the rest does not wait for it.
    const [kin, relative] = [find(this.root, ".kin"), find(this.root, ".relative")];
    kin.textContent = "Looking for a famous relative…";
    relative.replaceChildren();
    void attempt(find(this.root, ".title [role=alert]"), async () => {
      const { headline, items } = await this.checker.ask("relative", { square }).finally(() => kin.replaceChildren());
      kin.textContent = `Famous relative: ${new Map(items).get("famous")?.replaceAll(/\n+/g, "; ") ?? ""}`;
      relative.replaceChildren(...listed([["class", headline], ...items]));
    });
  }

  private chip(property: Property): HTMLElement {
    const chip = element("button", { type: "button", className: "chip" }, property.name);
    onPointing(chip, () => void this.point(property), () => this.unpoint());
    return chip;
  }

  /** Shows where a property fails, or else one of its sets of cells. Pointing again shows the next. */
  private async point(property: Property): Promise<void> {
    if (this.pointed?.property === property) {
      this.pointed.index++;
    } else {
      const pointed = (this.pointed = { property, shapes: [] as Shape[], index: 0 });
      // At some orders a property has no cells, and its failure says so.
      const shapes = await quick.ask("shapes", { square: this.square, property: property.name }).catch(() => []);
      if (this.pointed !== pointed) return;
      pointed.shapes = property.failure ? [{ name: `it fails: ${property.failure}`, cells: property.cells }, ...shapes] : shapes;
      // The first broken diagonal is a main one, so the second shows more.
      pointed.index = property.failure ? 0 : 1;
    }
    const { shapes, index } = this.pointed;
    const shape = shapes[index % shapes.length];
    this.board.point(shape?.cells ?? []);
    find(this.root, ".meaning").replaceChildren(
      element("p", {}, element("b", {}, property.name), ` ${property.definition}`),
      element("p", { className: "shape" }, shape?.name ?? "", shapes.length > 1 ? element("i", {}, " Press for the next.") : ""),
    );
  }

  private unpoint(): void {
    this.pointed = undefined;
    this.board.point([]);
    find(this.root, ".meaning").replaceChildren();
  }
}
