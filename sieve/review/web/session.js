// What the page knows, kept in step with the server. Panels listen to its events:
// `status`, `lost` (the server), `document`, `marks` (any change to the reading), `run` (a new result),
// `saved` and `select`.
import { Content, Looks, Reading } from "../../reports/web/model.js";
import { Reader } from "../../reports/web/reader.js";
import { get, post } from "./api.js";
import { foresee } from "./foresight.js";

const BUSY = 120;
const IDLE = 800;

export class Session extends EventTarget {
  status = null;
  /** The open document's number, its reader, and its latest marks as the server sent them. */
  number = null;
  reader = null;
  data = null;
  /** Corrections that are shown already, although the marks don't have them yet. */
  pending = [];
  /** Settles when every change so far has reached the server. */
  written = Promise.resolve();
  #looks;
  #opening = 0;
  #wake = () => {};
  #hurried = false;

  constructor(elements) {
    super();
    this.elements = elements;
  }

  on(types, listener) {
    for (const type of types.split(" ")) this.addEventListener(type, ({ detail }) => listener(detail));
  }

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  get reading() {
    return this.reader?.reading ?? null;
  }

  get selected() {
    return this.reader?.selected ?? null;
  }

  /** Whether the marks are those of the ruleset on disk. */
  get settled() {
    return Boolean(this.data) && this.data.revision === this.status?.revision && !this.pending.length;
  }

  /** Shows a document's text at once. Its marks follow when the server has them. */
  async open(number) {
    const turn = ++this.#opening;
    const { text, blocks } = await get(`documents/${number}`);
    if (turn !== this.#opening) return;
    this.reader?.close();
    [this.number, this.data, this.pending, this.#looks] = [number, null, [], new Looks()];
    const onSelect = (item) => this.#tell("select", item);
    this.reader = new Reader(new Content(text, blocks), { ...this.elements, onSelect });
    this.reader.show(null);
    this.#tell("document");
    this.#hurry();
  }

  /** Asks for the server's state for as long as the page is open. */
  async watch() {
    for (;;) {
      this.#hurried = false;
      try {
        await this.#refresh();
      } catch (error) {
        if (error.status === undefined) reportError(error);
        else this.#tell("lost", error);
      }
      const busy = this.status?.work && !document.hidden;
      if (this.#hurried) continue;
      await new Promise((wake) => setTimeout((this.#wake = wake), busy ? BUSY : IDLE));
    }
  }

  #hurry() {
    this.#hurried = true;
    this.#wake();
  }

  async #refresh() {
    const { number } = this;
    const status = await get("status", number === null ? {} : { document: number });
    if (number !== this.number || status.revision < this.status?.revision) return;
    this.status = status;
    this.#tell("status");
    if (!status.run || status.run === this.data?.run) return;
    const data = await get(`documents/${number}/marks`);
    if (number !== this.number) return;
    const again = Boolean(this.data);
    this.data = data;
    this.pending = this.pending.filter(({ revision }) => !(revision <= data.revision));
    this.#rebuild();
    this.#tell("run", again);
    this.#tell("status");
  }

  #rebuild() {
    const reading = new Reading(this.data, this.#looks);
    for (const { correction } of this.pending) foresee(reading, correction, this.reader.content);
    this.#show(reading);
  }

  #show(reading) {
    this.reader.show(reading);
    this.#tell("marks");
  }

  /** Changes the ruleset. Changes reach the server one at a time, in the order they were made. */
  write(path, data) {
    const written = this.written.then(async () => {
      const answer = await post(path, data);
      this.status = { ...this.status, ...answer.status };
      this.#tell("status");
      this.#tell("saved", answer.message);
      this.#hurry();
      return answer;
    });
    this.written = written.catch(() => {});
    return written;
  }

  /** Shows a correction at once and saves it. If it is refused, the page takes it back. */
  async correct(correction) {
    const entry = { correction };
    this.pending.push(entry);
    foresee(this.reading, correction, this.reader.content);
    this.#show(this.reading);
    this.#tell("status");
    try {
      const answer = await this.write(`documents/${this.number}/corrections`, correction);
      entry.revision = answer.status.revision;
      if (entry.revision <= this.data?.revision) this.#forget(entry);
      return answer;
    } catch (error) {
      this.#forget(entry);
      throw error;
    }
  }

  #forget(entry) {
    if (!this.pending.includes(entry)) return;
    this.pending = this.pending.filter((each) => each !== entry);
    this.#rebuild();
    this.#tell("status");
  }

  /** The server's account of a mention or a quotation. */
  account({ kind, start, end }) {
    return get(`documents/${this.number}/${kind}`, { start, end });
  }
}
