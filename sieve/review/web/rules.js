// The pane in which the ruleset is edited. Text that isn't saved yet outlives the page.
import { fill, h } from "../../reports/web/dom.js";
import { get, kept, post } from "./api.js";
import { changeLists } from "./changes.js";
import { Editor } from "./editor.js";
import { $, notify, redraw } from "./parts.js";

const PAUSE = 350;

export class Rules {
  /** The file's text as it was when the editing began. */
  #base = null;
  #revision = null;
  #timer;
  #fault = h("div", { id: "fault", role: "status" });
  #effect = h("div", { class: "effect" });
  #name = h("span", { class: "name" });

  constructor(session) {
    this.session = session;
    this.editor = new Editor(() => this.#edited());
    this.editor.area.readOnly = true;
    this.discard = h("button", { class: "button", onclick: () => this.#discard() }, "Discard");
    this.saver = h("button", { class: "button primary", "data-command": "save", "aria-keyshortcuts": "Control+S" }, "Save and run");
    const bar = h("div", { class: "bar" }, this.#name, this.discard, this.saver);
    $("rules").append(bar, this.editor.element, this.#fault, this.#effect);
    session.on("status", () => this.#follow());
    session.on("run document", () => this.drawEffect());
    addEventListener("beforeunload", (event) => this.#dirty && event.preventDefault());
  }

  get #dirty() {
    return this.#base !== null && this.editor.text !== this.#base;
  }

  get #key() {
    return `draft ${this.session.status.path}`;
  }

  /** Takes up the file's text, unless the editor has changes: those are merged when they are saved. */
  async #follow() {
    const { revision, name, path } = this.session.status;
    if (revision === this.#revision) return;
    this.#revision = revision;
    const { text } = await get("rules").catch(() => ({}));
    if (text === undefined) this.#revision = null;
    if (revision !== this.#revision) return;
    this.latest = text;
    fill(this.#name, name).title = path;
    const draft = this.#base === null && (kept.get(this.#key, "sessionStorage") ?? kept.get(this.#key));
    if (draft && draft.text !== text) this.#show(draft.text, draft.base);
    else if (!this.#dirty || this.editor.text === text) this.#show(text, text);
    else this.#check();
  }

  #show(text, base) {
    this.editor.text = text;
    this.editor.area.readOnly = false;
    this.#base = base;
    this.#keep();
    this.#check();
  }

  #edited() {
    if (!this.#dirty && this.latest !== this.#base) return this.#show(this.latest, this.latest);
    this.#keep();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), PAUSE);
  }

  /** This tab's draft is kept for a reload, and the latest of any tab for a later visit. */
  #keep() {
    const draft = this.#dirty ? { text: this.editor.text, base: this.#base } : null;
    const own = kept.get(this.#key, "sessionStorage");
    if (draft || own?.text === kept.get(this.#key)?.text) kept.set(this.#key, draft);
    kept.set(this.#key, draft, "sessionStorage");
    $("tab-rules").lastChild.textContent = draft ? "unsaved" : "";
    for (const button of [this.discard, this.saver]) button.setAttribute("aria-disabled", !draft);
  }

  async #check() {
    const { text } = this.editor;
    if (!this.#dirty) return this.#report(this.session.status.fault);
    const { fault } = await post("rules/check", { text }).catch((error) => ({ fault: error }));
    if (text === this.editor.text) this.#report(fault);
  }

  #report(fault) {
    this.editor.flag(fault?.line);
    this.editor.area.setAttribute("aria-invalid", Boolean(fault));
    this.#fault.className = fault ? "trouble" : "";
    const behind = this.latest !== this.#base && " The file has changed meanwhile: saving keeps both changes.";
    const where = fault?.line && h("button", { class: "link", onclick: () => this.editor.goTo(fault.line) }, `Line ${fault.line}`);
    redraw(this.#fault, fault ? [where, where && ": ", fault.message] : this.#dirty ? ["Valid, and not saved yet.", behind] : "No errors.");
  }

  #discard() {
    if (!this.#dirty) return;
    const [text, base] = [this.editor.text, this.#base];
    this.#show(this.latest, this.latest);
    notify("Discarded your edits.", { more: h("button", { class: "link", onclick: () => this.#show(text, base) }, "Bring them back") });
  }

  async save() {
    if (!this.#dirty) return;
    const { text } = this.editor;
    clearTimeout(this.#timer);
    try {
      const saved = await this.session.write("rules", { text, base: this.#base });
      this.latest = saved.text;
      // Whatever was typed while it was being saved is an edit of what was sent.
      if (text === this.editor.text) this.#show(saved.text, saved.text);
      else this.#show(this.editor.text, text);
    } catch (error) {
      if (error.merged && text === this.editor.text) this.#show(error.merged, (this.latest = error.base));
      this.#report(error);
      if (error.line) this.editor.goTo(error.line);
      notify(`Not saved: ${error.message}`, { trouble: true });
    }
  }

  drawEffect() {
    if ($("rules").hidden) return;
    const hint = h("p", { class: "empty" }, "When you save, the links won and lost are listed here.");
    redraw(this.#effect, this.session.data?.changes ? changeLists(this.session, ["won", "lost"]) : hint);
  }
}
