// Puts the page together.
import { fill, h } from "../../reports/web/dom.js";
import { STEPS } from "../../reports/web/reader.js";
import { get } from "./api.js";
import { changesPanel, summary } from "./changes.js";
import { corrections } from "./correcting.js";
import { Details } from "./details.js";
import { exporting } from "./exporting.js";
import { applySettings, showLoss, showStatus, tabs, viewSettings } from "./frame.js";
import { bind, keyList } from "./keys.js";
import { $, key, notify, quoted, redraw } from "./parts.js";
import { places } from "./places.js";
import { Queue } from "./queue.js";
import { Rules } from "./rules.js";
import { Session } from "./session.js";

applySettings();
const session = new Session({ text: $("text"), list: $("entities"), bar: $("follower"), scroller: $("scroller") });
const [details, queue, rules] = [new Details(session), new Queue(session), new Rules(session)];
const panel = () => document.body.dataset.panel;
const drawChanges = () => panel() === "changes" && redraw($("changes"), changesPanel(session));

const openPanel = tabs((name) => {
  $(name === "queue" ? name : "details").prepend(details.element);
  if (name === "queue") queue.step(0);
  queue.draw();
  rules.drawEffect();
  drawChanges();
});
openPanel("details");
document.body.classList.add("folded");

session.on("status", () => showStatus(session));
session.on("lost", showLoss);
addEventListener("beforeunload", (event) => session.pending.some(({ revision }) => !revision) && event.preventDefault());
session.on("select", (item) => {
  if (item && document.body.classList.contains("folded")) {
    openPanel(panel());
    session.reader.view.reveal(item);
  }
});
const changed = ({ moved, speakers }) => moved.total + speakers.total;
function tellEffect(changes) {
  const more = changed(changes) > 0 && h("button", { class: "link", "data-command": "changes" }, "Show");
  notify(`${changes.causes.at(-1)} ${summary(changes)}`, { more });
}
session.on("run document", (again) => {
  const changes = session.data?.changes;
  $("tab-changes").lastChild.textContent = changes && changed(changes) ? changed(changes).toLocaleString("en") : "";
  $("text").classList.toggle("spoken", session.data ? session.data.quotations.length > 0 : /["“‘]/.test(session.reader.content.string));
  drawChanges();
  if (panel() === "queue" && !session.selected) queue.step(0);
  if (again && changes?.causes.length && !session.pending.length) tellEffect(changes);
});
// On a short text, a change's effect can arrive before word that it is saved.
session.on("saved", (message) => {
  const { data, status } = session;
  if (data?.revision === status.revision && data.changes?.causes.at(-1) === message) tellEffect(data.changes);
  else notify(message);
});

document.addEventListener("selectionchange", () => {
  const span = session.reading && session.reader.view.selection();
  $("add").hidden = !span;
  if (span) fill($("add"), `Add ${quoted(session.reader.content.words(span, 30))} as a mention`, key("i"));
});
$("add").addEventListener("mousedown", (event) => event.preventDefault()); // The selection must stay.

const correct = corrections(session, details, (item) => panel() === "queue" && queue.after(item));
const travel = (way) => () => session.write(way);
const inQueue = (way) => () => (panel() === "queue" ? queue.step(way) : openPanel("queue"));
const show = (name, target) => () => {
  openPanel(name);
  (target?.() ?? $(`tab-${name}`)).focus();
};

const [documents, status] = await Promise.all([get("documents"), get("status")]);
session.status = status;
bind({
  ...correct,
  ...places(session, documents),
  ...Object.fromEntries(Object.entries(STEPS).map(([name, step]) => [name, () => session.reader?.step(...step)])),
  ...Object.fromEntries([1, 2, 3, 4, 5].map((number) => [`rival${number}`, () => correct.rival(number)])),
  undo: travel("undo"),
  redo: travel("redo"),
  skip: inQueue(1),
  back: inQueue(-1),
  queue: () => {
    openPanel("queue");
    session.reader?.focus();
  },
  details: show("details"),
  changes: show("changes", () => $("changes").querySelector("button")),
  rules: show("rules", () => rules.editor.area),
  save: () => rules.save(),
  search: () => {
    if ($("tab-entities").offsetParent) openPanel("entities");
    else if (!$("entities").offsetParent) openPanel("details");
    session.reader?.list.search.select();
  },
  text: () => session.reader?.focus(),
  escape: () => ($("text").contains(document.activeElement) ? session.reader?.select(null) : session.reader?.focus()),
  export: () => exporting(session, documents),
  view: viewSettings,
  keys: keyList,
});

const asked = Number(location.hash.slice(1)) - 1;
await session.open(asked in documents ? asked : 0).catch(({ message }) => notify(message, { trouble: true }));
$("text").focus({ preventScroll: true, focusVisible: false });
session.watch();
