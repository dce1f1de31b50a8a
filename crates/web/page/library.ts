// The questions that the library answers, as `src/lib.rs` takes them, and the workers that ask it.

/** A grid's entries, row by row. Entries and sums stay text, and so stay exact. */
export type Cells = string[];
export type Fields = Record<string, string>;

/** A grid with its sums and faults. Its lines are the rows, then the columns, then the two diagonals. */
export interface Sheet {
  cells: Cells;
  boxes: [rows: number, columns: number] | null;
  sums: { name: string; lines: [has: string, needs: string][] }[];
  failing: number[];
  ringed: number[];
}
export interface Shape { name: string; cells: number[] }
export interface Summary { headline: string; items: [label: string, text: string][] }
export interface Property { name: string; definition: string; failure: string | null; cells: number[] }
export interface Condition { summary: string; faults: Shape[]; more: number }
export interface Reading {
  grids: { line: number; cells: Cells }[];
  notes: string[];
  refusal: string | null;
  remedies: string[];
}
export interface Vocabulary {
  version: string;
  properties: Pick<Property, "name" | "definition">[];
  famous: { name: string; title: string; text: string }[];
}
export interface Judgement {
  verdict: string;
  isBimagic: boolean;
  formula: string;
  needed: string;
  sheets: [a: Sheet, b: Sheet, square: Sheet];
  conditions: Condition[];
  command: string;
}

/** For each question, what it takes and what it gives. */
interface Questions {
  vocabulary: [object, Vocabulary];
  read: [{ bytes: Uint8Array; remedies: number[] }, Reading];
  write: [{ grids: Cells[]; format: string }, Uint8Array<ArrayBuffer>];
  check: [
    { square: Cells; power: number | null },
    { sheet: Sheet; summary: Summary; properties: Property[]; command: string },
  ];
  shapes: [{ square: Cells; property: string }, Shape[]];
  relative: [{ square: Cells }, Summary];
  digits: [{ grids: Cells[] }, [Cells, Cells]];
  pair: [{ a: Cells; b: Cells }, Judgement];
  exchange: [{ square: Cells; what: string; both: string[] }, Cells];
  rearrange: [{ a: Cells; b: Cells; sudoku: boolean }, { pair: [Cells, Cells]; steps: string | null; command: string }];
  given: [{ form: Fields }, Cells];
  plan: [{ form: Fields }, { impossible: string | null; methods: string[]; isSure: boolean }];
  make: [{ form: Fields }, { square: Cells; command: string }];
}

/** Progress, or a note if there is no total. */
export interface News { text: string; done: number; total: number }
export type Reply = { answer: unknown } | { refusal: string } | { news: News };
export interface Message {
  module: WebAssembly.Module;
  question: Record<string, unknown> & { name: string; bytes?: Uint8Array };
}

/** The fate of a question whose worker was stopped. */
export class Stopped extends Error {}

/** The worker's script, which `bundle.js` fills in. */
declare const WORKER: string;
const script = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
const compiled = compile();

/** Undoes the packing of `bundle.js`: base 85, then gzip. */
async function compile(): Promise<WebAssembly.Module> {
  const holder = document.getElementById("library");
  const digits = new TextEncoder().encode(holder?.textContent);
  const words = new DataView(new ArrayBuffer((digits.length / 5) * 4));
  for (let word = 0; 5 * word < digits.length; word++) {
    let value = 0;
    for (let place = 0; place < 5; place++) value = value * 85 + (digits[5 * word + place] ?? 0) - 40;
    words.setUint32(4 * word, value);
  }
  const unpacked = new Blob([words]).slice(0, Number(holder?.dataset.bytes)).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** The library in a worker of its own, which starts when it is needed. */
export class Library {
  onNews?: (news: News) => void;
  private worker?: Worker;
  private waiting: { resolve: (answer: unknown) => void; reject: (why: Error) => void }[] = [];

  async ask<Name extends keyof Questions>(name: Name, given: Questions[Name][0]): Promise<Questions[Name][1]> {
    const message: Message = { module: await compiled, question: { name, ...given } };
    (this.worker ??= this.start()).postMessage(message);
    return new Promise<unknown>((resolve, reject) => this.waiting.push({ resolve, reject })) as Promise<Questions[Name][1]>;
  }

  /** Ends any work in hand at once. */
  stop(why: Error = new Stopped()): this {
    if (this.waiting.length > 0) {
      this.worker?.terminate();
      this.worker = undefined;
    }
    for (const { reject } of this.waiting.splice(0)) reject(why);
    return this;
  }

  private start(): Worker {
    const worker = new Worker(script);
    worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
      if (worker !== this.worker) return;
      if ("news" in data) this.onNews?.(data.news);
      else if ("answer" in data) this.waiting.shift()?.resolve(data.answer);
      else this.waiting.shift()?.reject(new Error(data.refusal));
    };
    worker.onerror = (event): void => {
      event.preventDefault();
      this.stop(new Error(`the browser gave up, perhaps for lack of memory (${event.message}); try the command`));
    };
    return worker;
  }
}

/** For answers that take a moment. Whatever may take long has a worker that can be stopped. */
export const quick = new Library();

export function orderOf(cells: Cells): number {
  return Math.round(Math.sqrt(cells.length));
}
