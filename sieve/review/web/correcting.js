// The corrections that a user can make to what is selected.
import { counted, folded, h } from "../../reports/web/dom.js";
import { pick, prompt } from "./dialogs.js";
import { anchor, spanOf } from "./foresight.js";
import { notify, quoted } from "./parts.js";
import { whichEntity, whichMentions, whichWords } from "./questions.js";

/** `details` has the selection's rivals. `decided` is called with each item that gets a verdict. */
export function corrections(session, details, decided) {
  const words = (item) => quoted(session.reader.content.words(item, 40));
  const at = (entity) => entity && spanOf(anchor(entity));
  const hint = (message) => void notify(message);

  const send = (correction, item) => {
    const saved = session.correct(correction);
    if (item) decided(item);
    return saved;
  };
  const onMention = (act) => () => (session.selected?.entity ? act(session.selected) : hint("Select a mention first."));
  const onEntity = (act) => () => {
    const entity = session.reader?.followed;
    if (!entity) return hint("Select a mention or an entity first.");
    return act(entity, session.selected.entity ? session.selected : anchor(entity));
  };
  const give = (item, to) => send({ action: item.entity ? "move" : "speaker", [item.kind]: spanOf(item), to }, item);

  const judge = (action) => (mention) => {
    const to = anchor(mention.entity);
    if (to === mention) return hint(`${words(mention)} names its entity, so there is no link to ${action}. You can move it.`);
    return send({ action, mention: spanOf(mention), to: spanOf(to) }, mention);
  };

  async function speaker() {
    const { selected, reading } = session;
    const quotation = selected && reading.quotations.findLast(({ start, end }) => start <= selected.start && selected.end <= end);
    if (!quotation) return hint("Select a quotation first.");
    const entity = await whichEntity(`Who says ${words(quotation)}?`, reading, { near: quotation });
    if (entity) await give(quotation, at(entity));
  }

  const isQuotation = () => session.selected?.kind === "quotation";
  return {
    speaker,
    accept() {
      if (!isQuotation()) return onMention(judge("accept"))();
      return session.selected.speaker ? give(session.selected, at(session.selected.speaker)) : speaker();
    },
    reject: () => (isQuotation() ? speaker() : onMention(judge("reject"))()),
    async rival(number) {
      const item = session.selected;
      const rival = item && (await details.account)?.rivals[number - 1];
      return rival ? give(item, rival.at) : hint(item ? `There is no rival ${number}.` : "Select a mention first.");
    },
    move: onMention(async (mention) => {
      const fresh = mention.entity.mentions.length > 1 && "A new entity of its own";
      const entity = await whichEntity(`Move ${words(mention)} to`, session.reading, { near: mention, except: mention.entity, fresh });
      if (entity !== undefined) await give(mention, at(entity));
    }),
    remove: onMention((mention) => send({ action: "remove", mention: spanOf(mention) }, mention)),
    async add() {
      const { reader } = session;
      if (!reader?.reading) return hint("The marks are not ready yet.");
      const span = reader.view.selection() ?? (await whichWords(reader));
      if (!span) return;
      const entity = await whichEntity(`${words(span)} refers to`, reader.reading, { near: span, fresh: "A new entity" });
      if (entity === undefined) return;
      getSelection().removeAllRanges();
      const saved = session.correct({ action: "add", mention: spanOf(span), to: at(entity) });
      reader.select(reader.reading.at(span), { reveal: true, focus: true });
      await saved;
    },
    merge: onEntity(async (entity) => {
      const title = `Merge ${entity.name} (${counted(entity.mentions.length, "mention")}) with`;
      const other = await whichEntity(title, session.reading, { except: entity });
      if (other) await send({ action: "merge", mention: at(entity), to: at(other) });
    }),
    split: onEntity(async (entity, mention) => {
      if (entity.mentions.length < 2) return hint("An entity with one mention can’t be split.");
      const mentions = await whichMentions(session.reader.content, mention);
      if (mentions) await send({ action: "split", mentions: mentions.map(spanOf) });
    }),
    rename: onEntity(async (entity) => {
      const name = await prompt(`Rename ${entity.name}`, "Rename", "Name in lists, tables and the rewritten text", entity.name);
      if (name && name !== entity.name) await send({ action: "rename", mention: at(entity), name });
    }),
    pronouns: onEntity(async (entity) => {
      const all = session.data.pronouns.map((value) => ({ value, label: h("span", { class: "name" }, value) }));
      const pronouns = await pick(`Pronouns of ${entity.name}`, (query) => all.filter(({ value }) => value.startsWith(folded(query))));
      if (pronouns) await send({ action: "pronouns", mention: at(entity), pronouns });
    }),
  };
}
