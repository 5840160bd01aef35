// A cell's output on its way to Jupyter. A little goes out at once, and a flood in batches: one
// message for each line would keep Jupyter busy for minutes, with an interrupt's answer behind them.
import { randomUUID } from "node:crypto";
import { StringDecoder } from "node:string_decoder";
import { captureChildOutput } from "./child-output";
import { OutputLimit } from "./output-limit";

export type Content = Record<string, unknown>;
export type Publish = (type: string, content: Content) => void;
export type StreamName = "stdout" | "stderr";

/** How many messages may go out in a row, and how long it takes to earn another. */
const BURST = 10;
export const BATCH_MS = 100;
const MAX_BATCH_LENGTH = 1e6;

export class Outbox {
  private publish: Publish = () => {};
  private texts: { name: StreamName; text: string }[] = [];
  private length = 0;
  /** The latest replacement of each display. */
  private readonly updates = new Map<unknown, Content>();
  /** When the allowance was, or will be, used up. */
  private spentUntil = -Infinity;
  private isBusy = false;
  private readonly decoders = { stdout: new StringDecoder(), stderr: new StringDecoder() };
  private readonly children = captureChildOutput();

  private limit = new OutputLimit();
  /** The display that shows the end of an output that is too long, while the cell still runs. */
  private summary?: { id: string; text: string };

  /** `setPending` hears whether a flush will be needed. With `fail`, no output is ever left out. */
  constructor(
    private readonly setPending: (pending: boolean) => void,
    private readonly fail?: (error: Error) => void,
  ) {
    this.children.onStart = () => this.flush();
  }

  /** Sends what follows to another cell. */
  redirect(publish: Publish): void {
    this.exclusively(() => {
      this.sendAll();
      this.closeSummary();
      this.limit = new OutputLimit(this.fail);
    });
    this.publish = publish;
    this.spentUntil = -Infinity;
  }

  /** A `write` for `process.stdout` or `process.stderr`. */
  writer(name: StreamName): (chunk: string | Uint8Array, ...rest: unknown[]) => boolean {
    // `console.log` passes the same callback each time, and a loop must not pile up a task for each.
    let due: { callback: (error: null) => void; times: number } | undefined;
    return (chunk, ...rest) => {
      const [encoding] = rest;
      const data =
        typeof chunk === "string" && typeof encoding === "string"
          ? Buffer.from(chunk, encoding as BufferEncoding)
          : chunk;
      this.batch(() => {
        if (this.children.hasStarted) this.collectFromChildren();
        this.add(name, data);
      });
      const callback = rest.find((each) => typeof each === "function") as (error: null) => void;
      if (callback && due?.callback === callback) due.times++;
      else if (callback) {
        const calls = (due = { callback, times: 1 });
        process.nextTick(() => {
          if (due === calls) due = undefined;
          while (calls.times-- > 0) callback(null);
        });
      }
      return true;
    };
  }

  display(content: Content, isUpdate: boolean): void {
    if (isUpdate)
      return this.batch(() => this.updates.set((content.transient as Content).display_id, content));
    if (!this.limit.admitDisplay()) return this.batch(() => {});
    this.exclusively(() => {
      this.sendAll();
      this.publish("display_data", content);
    });
  }

  flush(): void {
    this.exclusively(() => this.sendAll());
  }

  /** For the watchdog, whose call can come between any two steps of other code. */
  flushUnlessBusy(): void {
    if (this.isBusy) this.setPending(true);
    else this.flush();
  }

  private exclusively(work: () => void): void {
    this.isBusy = true;
    try {
      work();
    } finally {
      this.isBusy = false;
    }
  }

  private batch(enqueue: () => void): void {
    this.exclusively(() => {
      enqueue();
      const now = performance.now();
      if (now < this.spentUntil && this.length < MAX_BATCH_LENGTH) return this.setPending(true);
      this.spentUntil = Math.max(this.spentUntil, now - BURST * BATCH_MS) + BATCH_MS;
      this.sendAll();
    });
  }

  private add(name: StreamName, data: string | Uint8Array): void {
    const text = this.limit.admit(
      typeof data === "string" ? data : this.decoders[name].write(data),
    );
    if (!text) return;
    this.length += text.length;
    // The two streams keep their order, unless they alternate too fast for a message each.
    const last = this.texts.slice(this.texts.length < 10 * BURST ? -1 : -2);
    const open = last.find((piece) => piece.name === name);
    if (open) open.text += text;
    else this.texts.push({ name, text });
  }

  private collectFromChildren(): void {
    for (const name of ["stdout", "stderr"] as const) this.add(name, this.children.read(name));
  }

  private showSummary(type: string, id: string, data: Content): void {
    const metadata = { psetbook: { status: true } };
    this.publish(type, { data, metadata, transient: { display_id: id } });
  }

  private updateSummary(): void {
    const text = this.limit.summary;
    if (text === undefined || text === this.summary?.text) return;
    const type = this.summary ? "update_display_data" : "display_data";
    this.summary = { id: this.summary?.id ?? randomUUID(), text };
    this.showSummary(type, this.summary.id, { "text/plain": text });
  }

  /** The last summary becomes ordinary text, which every client shows and saves. */
  private closeSummary(): void {
    if (!this.summary) return;
    this.showSummary("update_display_data", this.summary.id, {});
    this.publish("stream", { name: "stdout", text: this.summary.text });
    this.summary = undefined;
  }

  private sendAll(): void {
    this.collectFromChildren();
    for (const piece of this.texts.splice(0)) this.publish("stream", piece);
    for (const content of this.updates.values()) this.publish("update_display_data", content);
    this.updates.clear();
    this.updateSummary();
    this.length = 0;
    this.setPending(this.children.hasStarted);
  }
}
