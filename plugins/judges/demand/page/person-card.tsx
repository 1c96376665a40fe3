// One person with all their leads, their state and their note.

import {
  changePerson,
  type Lead,
  loadPeople,
  type Person,
  type Progress,
  progresses,
} from "./people";
import { PersonActions } from "./putting-away";
import { Badge, Button, Feed, FoldedText, get, h, Lines, Link, openReview } from "sounding";
import { messageOf, present, type Report, Segments, t, textOf, toast } from "sounding";
import { useAttempt, useEffect, useRef, useState } from "sounding";

const firstLeads = 3;

async function review({ run_id, judge: id, output_id }: Lead, onSaved: () => void) {
  const { judges } = await get<Report>(`runs/${run_id}`);
  const judge = judges?.find((each) => each.id === id);
  void openReview({ feed: new Feed(run_id, { judge: id, output_id }), judge, onSaved });
}

function LeadLine({ lead, reload }: { lead: Lead; reload: () => void }) {
  const words = (name: string) => textOf(lead[name] ?? "");
  const context = (label: string, name: string) =>
    words(name) && <p class="excerpt note">{label + words(name)}</p>;
  return (
    <li data-lead={lead.lead_id}>
      <p class="byline">
        <Badge tone={lead.is_current ? "info" : "plain"}>
          {lead.is_current ? words("suggestion") : t("No longer a lead", "已不再是线索")}
        </Badge>
        <small>{present(["what", "when", "ip_location"].map(words)).join(" · ")}</small>
      </p>
      <FoldedText text={words("quote")} marks={[]} />
      {context(t("In reply to: ", "回复的评论："), "answers")}
      {context(t("Under the note: ", "所属笔记："), "background")}
      <div class="actions">
        <Button action={() => review(lead, reload)}>{t("Review", "复核")}</Button>
        <small class="note">{words("review")}</small>
        <span class="source-links">
          {/^https?:/.test(words("link")) && (
            <Link url={words("link")}>{t("Source", "原文链接")}</Link>
          )}
        </span>
      </div>
    </li>
  );
}

export function PersonCard(props: {
  person: Person;
  client: string;
  /** The tables are being made again, so someone just restored has no leads yet. */
  isRefreshing: boolean;
  /** Fetches the list again. */
  reload: () => void;
}) {
  const { client, reload } = props;
  // What this card has saved is newer than the list until that has come again.
  const [saved, setSaved] = useState<Person>();
  const person = saved && saved.revision > props.person.revision ? saved : props.person;
  // `basedOn` is the revision whose note the user began from, whatever has been fetched since.
  const [draft, setDraft] = useState<{ text: string; basedOn: number }>();
  const [showsAll, setShowsAll] = useState(false);
  const [complaint, attempt] = useAttempt();
  const latest = useRef({ person, turn: Promise.resolve() }).current;
  if (person.revision >= latest.person.revision) latest.person = person;
  // One after another, so that a second click is not taken for a teammate's change.
  const inTurn = (work: () => Promise<void>) =>
    (latest.turn = latest.turn.then(() => attempt(work)).finally(reload));
  const save = async (change: Parameters<typeof changePerson>[2]) => {
    latest.person = await changePerson(latest.person, client, change);
    setSaved(latest.person);
  };
  const saveNote = (text: string, basedOn: number) =>
    inTurn(async () => {
      try {
        await save({ note: text, based_on: basedOn });
      } catch (error) {
        // The refusal shows the other's note, and the user's words stay for a second try.
        setDraft((now) => now && { ...now, basedOn: -1 });
        const [stored] = (
          await loadPeople({ client, search: person.person_id, archived: person.archived }, 1)
        ).people;
        if (stored) setSaved(stored);
        throw error;
      }
      setDraft((now) =>
        now?.text === text ? undefined : now && { ...now, basedOn: latest.person.revision },
      );
    });
  // A card may leave the list with its note half written, as when its state changes under a filter.
  const unsaved = useRef(draft);
  unsaved.current = draft?.text === person.note ? undefined : draft;
  useEffect(
    () => () =>
      void latest.turn
        .then(async () => {
          const { text, basedOn = -1 } = unsaved.current ?? {};
          if (basedOn >= 0) await save({ note: text, based_on: basedOn });
        })
        .catch((error: unknown) => toast(`${messageOf(error)} ${unsaved.current?.text}`, "bad")),
    [],
  );
  const isUnsaved = unsaved.current !== undefined;
  useEffect(() => {
    const askFirst = (event: Event) => event.preventDefault();
    if (isUnsaved) addEventListener("beforeunload", askFirst);
    return () => removeEventListener("beforeunload", askFirst);
  }, [isUnsaved]);
  // After a refusal, only the button replaces a teammate's note.
  const saveOnLeaving = () => {
    if (isUnsaved && draft && draft.basedOn >= 0) void saveNote(draft.text, draft.basedOn);
  };
  const { leads } = props.person;
  const noteLabel = t("Note", "备注");
  return (
    <article class="record lead-card person-card" data-person={person.person_id}>
      <div>
        <p class="byline">
          <b>{person.who ?? t("Unknown author", "作者未知")}</b>
          {leads.length > 1 && (
            <small>
              {t(`${leads.length} leads`, `${leads.length} 条线索`)}
              {person.known_by === "nickname" && t(", by nickname alone", "，仅按昵称归并")}
            </small>
          )}
          {person.archived && <Badge>{t("Archived", "已归档")}</Badge>}
          {!person.archived && leads.length === 0 && (
            <Badge>
              {props.isRefreshing ? t("Updating", "更新中") : t("No longer a lead", "已不再是线索")}
            </Badge>
          )}
        </p>
        {leads.length === 0 && person.quote && <FoldedText text={person.quote} marks={[]} />}
        <ol>
          {(showsAll ? leads : leads.slice(0, firstLeads)).map((lead) => (
            <LeadLine key={lead.lead_id} lead={lead} reload={reload} />
          ))}
        </ol>
        {!showsAll && leads.length > firstLeads && (
          <Button kind="quiet" action={() => setShowsAll(true)}>
            {t(`Show all ${leads.length}`, `显示全部 ${leads.length} 条`)}
          </Button>
        )}
      </div>
      <div class="follow-up">
        <Segments<Progress>
          label={t("State", "跟进状态")}
          value={person.state}
          choices={progresses.map(([state, words]) => [state, words])}
          set={(state) => void inTurn(() => save({ state }))}
        />
        <div onFocusOut={saveOnLeaving}>
          <Lines
            label={noteLabel}
            placeholder={noteLabel}
            rows={3}
            value={draft?.text ?? person.note}
            set={(text) => setDraft({ text, basedOn: draft?.basedOn ?? person.revision })}
          />
        </div>
        {complaint}
        {draft && isUnsaved && (
          // The note keeps the focus, so that one click saves once.
          <div onMouseDown={(event) => event.preventDefault()}>
            <Button
              kind="primary"
              action={() =>
                saveNote(draft.text, draft.basedOn < 0 ? person.revision : draft.basedOn)
              }
            >
              {t("Save the note", "保存备注")}
            </Button>
          </div>
        )}
        <PersonActions
          person={person}
          client={client}
          settled={() => latest.turn}
          reload={reload}
        />
      </div>
    </article>
  );
}
