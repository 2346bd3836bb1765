// Downloads of the corrected results.
import { fill, h } from "../../reports/web/dom.js";
import { request } from "./api.js";
import { ask } from "./dialogs.js";

const KINDS = {
  json: ["JSON", "Entities, links and quotations, with reasons"],
  entities: ["Entity table", "CSV of names, aliases and counts"],
  quotations: ["Quotation table", "CSV of who says what to whom"],
  text: ["Rewritten text", "Names in place of the pronouns that are sure"],
  conllu: ["CoNLL-U", "Gold for sieve train and sieve suggest"],
};

export function exporting(session, documents) {
  const [all, singletons] = [h("input", { type: "checkbox" }), h("input", { type: "checkbox" })];
  const state = h("p", { class: "empty", role: "status" });
  const download = async (kind) => {
    const query = new URLSearchParams({ ...(!all.checked && { document: session.number }), ...(singletons.checked && { singletons: 1 }) });
    fill(state, `Preparing the ${KINDS[kind][0]}…`).className = "empty";
    try {
      await session.written;
      const response = await request(`export/${kind}?${query}`);
      const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
      const href = URL.createObjectURL(await response.blob());
      h("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      fill(state, `Downloaded ${name}.`);
    } catch ({ message }) {
      fill(state, message).className = "trouble";
    }
  };
  const row = ([kind, [name, about]]) =>
    h("li", {}, h("button", { class: "entry", onclick: () => download(kind) }, h("b", {}, name), h("span", { class: "about" }, about)));
  return ask("Export", () => [
    h("ul", { class: "rows boxed" }, Object.entries(KINDS).map(row)),
    documents.length > 1 && h("label", { class: "option" }, all, `All ${documents.length.toLocaleString("en")} documents, not just this one`),
    h("label", { class: "option" }, singletons, "In JSON and CoNLL-U, keep entities with one mention"), state,
  ]);
}
