// Where the reader is: which document, which chapter, and where they left off.
import { folded, h } from "../../reports/web/dom.js";
import { bisect } from "../../reports/web/model.js";
import { kept } from "./api.js";
import { pick } from "./dialogs.js";
import { $, notify } from "./parts.js";

const PAUSE = 150;
const titleOf = (chapter) => chapter?.title.replace(/^([IVXLC]+|\d+)\.?$/, "Chapter $1") ?? "Start";

function among(title, names, first) {
  const all = names.map((name, value) => ({ name, value, get label() { return h("span", { class: "name" }, name); } }));
  return pick(title, (query) => all.filter(({ name }) => folded(name).includes(folded(query))), { first });
}

/** Returns the commands that go to a document and to a chapter. */
export function places(session, documents) {
  const key = () => `place ${session.status?.path} ${documents[session.number]}`;
  const chapters = () => session.reading?.chapters ?? [];
  const chapterAt = (position) => bisect(chapters(), ({ start }) => start > position) - 1;
  const nameChapter = () => {
    $("chapter").hidden = chapters().length < 2;
    if (!$("chapter").hidden) $("chapter").firstChild.textContent = titleOf(chapters()[chapterAt(session.reader.view.position())]);
  };
  let timer;
  $("scroller").addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      nameChapter();
      kept.set(key(), session.reader.view.position());
    }, PAUSE);
  }, { passive: true });
  session.on("run document", nameChapter);
  session.on("document", () => {
    const [name, start] = [documents[session.number], kept.get(key())];
    document.title = `${name} · Sieve`;
    $("document").firstChild.textContent = name;
    $("document").disabled = documents.length < 2;
    history.replaceState(null, "", documents.length > 1 ? `#${session.number + 1}` : location.pathname);
    $("scroller").scrollTop = 0;
    if (start > session.reader.content.blocks[0]?.start) session.reader.view.reveal({ start }, "start");
  });
  return {
    async documents() {
      const number = await among("Open a document", documents, session.number ?? 0);
      if (number === undefined) return;
      await session.open(number);
      session.reader.focus();
    },
    async chapters() {
      if (!chapters().length) return notify("This text has no chapters.");
      const { reader } = session;
      const number = await among("Go to a chapter", chapters().map(titleOf), Math.max(chapterAt(reader.view.position()), 0));
      if (number === undefined) return;
      reader.select(null, { focus: true });
      reader.view.reveal(chapters()[number], "start");
    },
  };
}
