// The static report: a reading view for each pane, made as it nears the window.
import { h, percent } from "./dom.js";
import { Content, Reading } from "./model.js";
import { Reader, STEPS } from "./reader.js";

const AT_ONCE = 20;
const readers = new Map();
let active = null;

function reasonFor(item) {
  if (item.kind === "mention") return item.reason;
  if (!item.speaker) return "No pass found who says this.";
  const to = item.addressee ? ` to ${item.addressee.name}` : "";
  return `Said by ${item.speaker.name}${to}; ${percent(item.confidence)} sure`;
}

function openPane(article) {
  if (readers.has(article)) return;
  const text = article.querySelector(".text");
  const data = JSON.parse(article.querySelector("script").textContent);
  const list = article.parentNode.children.length === 1 && h("aside", { class: "entities", "aria-label": "Entities" });
  const bar = h("div", { class: "follower" });
  const tell = (item) => {
    if (item) document.getElementById("reason").textContent = reasonFor(item);
  };
  const onSelect = (item) => {
    active = reader;
    tell(item);
  };
  const reader = new Reader(new Content(text.textContent, data.blocks), { text, list: list || null, bar, onSelect, tabStops: true });
  text.classList.remove("plain");
  text.classList.toggle("spoken", data.quotations.length > 0);
  article.append(bar);
  if (list) article.before(list);
  reader.show(new Reading(data));
  readers.set(article, reader);
  text.addEventListener("focusin", ({ target }) => {
    const item = reader.view.itemAt(target);
    if (item && item !== reader.selected) reader.select(item);
  });
  text.addEventListener("mouseover", ({ target }) => {
    const item = reader.view.itemAt(target);
    reader.view.show(reader.reading, item?.entity ?? reader.followed, reader.selected);
    tell(item?.entity ? item : (reader.selected ?? item));
  });
}

document.addEventListener("DOMContentLoaded", () => {
  const articles = [...document.querySelectorAll("article")];
  const nearing = new IntersectionObserver(
    (entries) => entries.forEach(({ target, isIntersecting }) => isIntersecting && openPane(target)),
    { rootMargin: "100% 0px" },
  );
  articles.slice(0, AT_ONCE).forEach(openPane);
  articles.slice(AT_ONCE).forEach((article) => nearing.observe(article));
  addEventListener("beforeprint", () => {
    articles.forEach(openPane);
    for (const reader of readers.values()) reader.view.drawAll();
  });
});

document.addEventListener("keydown", (event) => {
  const plain = !(event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input"));
  if (plain && STEPS[event.key]) (active ?? readers.values().next().value)?.step(...STEPS[event.key]);
});
