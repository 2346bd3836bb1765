// Small pieces that several panels use.
import { badge, fill, h, percent } from "../../reports/web/dom.js";

export const $ = (id) => document.getElementById(id);
export const quoted = (words) => (/^["“‘']/.test(words) ? words : `“${words}”`);
export const key = (name) => h("kbd", { "aria-hidden": "true" }, name);

export function who(entity, otherwise = "nobody") {
  return h("span", { class: "who" }, badge(entity), h("span", { class: "name" }, entity?.name ?? otherwise));
}

/** A span among the words around it. */
export function inContext(content, { start, end }, reach = 32) {
  const flat = (words) => words.replace(/\s+/g, " ");
  const [before, after] = [flat(content.slice(start - reach, start)), flat(content.slice(end, end + 2 * reach))];
  return h(
    "span", { class: "context" },
    start > reach ? before.replace(/^\S*\s/, "…") : before,
    h("mark", {}, content.words({ start, end })),
    end + 2 * reach < content.length ? after.replace(/\s\S*$/, "…") : after,
  );
}

export function meter(share, floor, doubtful) {
  const bar = h("span", { class: `meter${share < floor ? " low" : ""}`, "aria-hidden": "true" });
  bar.style.setProperty("--share", share);
  return h("p", { class: "sureness" }, bar, h("span", {}, h("b", {}, percent(share)), " sure", doubtful && ", doubtful"));
}

/** Replaces a panel's content. The focus stays on the control with the same `data-name`. */
export function redraw(element, ...children) {
  const active = element.contains(document.activeElement) && document.activeElement;
  fill(element, children);
  if (!active || active.isConnected) return active && active.focus({ preventScroll: true });
  const controls = [...element.querySelectorAll("button:enabled")];
  const name = ({ dataset }) => dataset.name ?? dataset.command;
  (controls.find((each) => name(each) === name(active)) ?? controls[0] ?? $("text")).focus({ preventScroll: true });
}

/** Says what has happened, to the eye and to a screen reader. */
export function notify(message, { trouble = false, more = [] } = {}) {
  $("notice").classList.toggle("trouble", trouble);
  const close = h("button", { class: "dismiss", "aria-label": "Dismiss", onclick: () => redraw($("notice")) }, "×");
  redraw($("notice"), h("span", {}, message), more, close);
}
