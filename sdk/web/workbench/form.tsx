// Forms made from a JSON Schema.

import { wordsFor } from "../records/chips";
import { t } from "../words";
import { get, messageOf, upload } from "./api";
import { Amount, type Choice, type Control, Field, FileDrop, Lines, Segments } from "./controls";
import { Select, Tags, Text, Toggles, useTyped } from "./controls";
import { useData, useSignal } from "./data";
import { toast } from "./dialogs";
import { isEmpty, KeyFollower, keysFrom, listOf } from "./keyed";
import { platformName } from "./known";
import { titleOf, when } from "./names";
import type { Brief, Platform, Problem, Schema, Values } from "./types";
import { Button, Folded } from "./ui";
import { Fragment, h } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";

/** What a page knows of a parameter beyond its schema. */
export interface Hint {
  label?: string;
  help?: string;
  placeholder?: string;
  choices?: Choice<unknown>[];
  /** For a map: the parameters whose values are its keys. */
  keysFrom?: string[];
  /** Whether it is folded away under "More settings". By default, all but the first few are. */
  isAdvanced?: boolean;
  isHidden?: boolean;
}

export type Hints = Partial<Record<string, Hint>>;

type Input = Control<unknown> & { schema: Schema; hint?: Hint };

const plainFields = 4;

/** A copy with one member changed. An empty one is removed. */
export function withMember<T extends object>(values: T, name: string, value: unknown): T {
  const entries = Object.entries({ ...values, [name]: value });
  return Object.fromEntries(entries.filter(([key]) => key !== name || !isEmpty(value))) as T;
}

const valuesIn = (value: unknown) => (typeof value === "object" && value ? (value as Values) : {});

/** JSON where it is JSON, and otherwise text. */
function AnyValue(props: Input) {
  const read = (text: string): unknown => {
    try {
      return JSON.parse(text);
    } catch {
      return text;
    }
  };
  const write = (value: unknown) =>
    typeof value === "string" ? value : value === undefined ? "" : JSON.stringify(value);
  return (
    <Lines
      {...props}
      {...useTyped(props, read, write)}
      isCode
      rows={props.schema.format === "document" ? 10 : 2}
    />
  );
}

/** Among what the server lists, or the value that is there already. */
function Listed(props: Input & { list: () => Promise<Choice<unknown>[]> }) {
  const { value, hint } = props;
  const { value: listed = [] } = useData(props.list, []);
  const choices: Choice<unknown>[] = [
    [undefined, hint?.placeholder ?? t("None", "不选")],
    ...listed,
  ];
  if (!choices.some(([each]) => each === value)) choices.push([value, wordsFor(value)]);
  return <Select {...props} choices={choices} />;
}

const lists: Partial<Record<string, () => Promise<Choice<unknown>[]>>> = {
  model: async () =>
    (await get<Platform[]>("platforms"))
      .filter(({ ready, uses_login }) => ready && !uses_login)
      .map(({ name }) => [name, platformName(name)]),
  run: async () =>
    (await get<Brief[]>("runs")).map(({ run_id: id, experiment, started_at }) => [
      id,
      `${when(started_at)} · ${experiment} · ${id.slice(-6)}`,
    ]),
};

function FilePath(props: Input) {
  // The form may be edited during an upload, and an earlier `set` would undo that.
  const [latest, signal] = [useRef(props), useSignal()];
  latest.current = props;
  const take = (file: File) =>
    upload<{ path: string }>(file, { content: "any" }).then(
      ({ path }) => signal.aborted || latest.current.set(path),
      (error: unknown) => toast(messageOf(error), "bad"),
    );
  return (
    <>
      <Text {...props} value={wordsFor(props.value ?? "")} />
      <FileDrop label={t("Upload a file", "上传文件")} take={(file) => void take(file)} />
    </>
  );
}

const RemoveButton = ({ name, action }: { name: string; action: () => void }) => (
  <Button kind="quiet" icon="close" label={t(`Remove ${name}`, `移除 ${name}`)} action={action} />
);

/** An input for each of `keys` and of the map's own. Without `keys`, the user adds them. */
function MapInput({ schema, label, value, set, keys }: Input & { keys?: string[] }) {
  const map = valuesIn(value);
  const [added, setAdded] = useState<string[]>([]);
  const [typed, setTyped] = useState("");
  const all = [...new Set([...(keys ?? []), ...Object.keys(map), ...added])];
  const remove = (key: string) => {
    setAdded(added.filter((each) => each !== key));
    set(withMember(map, key, undefined));
  };
  const inner = valuesIn(schema.additionalProperties) as Schema;
  // A key that the user adds means something even with an empty list.
  const put = (key: string, entry: unknown) =>
    set(keys ? withMember(map, key, entry) : { ...map, [key]: entry });
  const addKey = () => {
    const key = typed.trim();
    if (key === "" || all.includes(key)) return;
    if (inner.type === "array") put(key, []);
    setAdded([...added, key]);
    setTyped("");
  };
  return (
    <div class="keyed">
      {all.map((key) => (
        <Fragment key={key}>
          <span>{key}</span>
          <SchemaInput
            schema={inner}
            label={`${label} ${key}`}
            value={map[key]}
            set={(entry) => put(key, entry)}
          />
          {keys?.includes(key) ? <span /> : <RemoveButton name={key} action={() => remove(key)} />}
        </Fragment>
      ))}
      {keys?.length === 0 && (
        <small>{t("Fill in the fields above first.", "请先填写上方的相关内容。")}</small>
      )}
      {!keys && (
        <div class="actions">
          <Text label={label} placeholder={t("Name", "名称")} value={typed} set={setTyped} />
          <Button icon="plus" action={addKey}>
            {t("Add", "添加")}
          </Button>
        </div>
      )}
    </div>
  );
}

function ListInput({ schema, label, value, set }: Input) {
  const items = Array.isArray(value) ? (value as unknown[]) : [];
  const inner = schema.items ?? {};
  return (
    <div class="keyed">
      {items.map((item, at) => (
        <Fragment key={at}>
          <span>{at + 1}</span>
          <SchemaInput
            schema={inner}
            label={`${label} ${at + 1}`}
            value={item}
            set={(next) => set(items.map((each, place) => (place === at ? next : each)))}
          />
          <RemoveButton
            name={`${label} ${at + 1}`}
            action={() => set(items.filter((_, place) => place !== at))}
          />
        </Fragment>
      ))}
      <div class="actions">
        <Button icon="plus" action={() => set([...items, inner.type === "object" ? {} : ""])}>
          {t("Add", "添加")}
        </Button>
      </div>
    </div>
  );
}

/** The input that suits a schema. */
export function SchemaInput(props: Input) {
  const { schema, value, hint = {} } = props;
  const { type, format = "", items } = schema;
  const { placeholder = wordsFor(schema.default ?? "", schema) } = hint;
  const listed = type === "boolean" ? [true, false] : schema.enum;
  const choices =
    hint.choices ?? listed?.map((each): Choice<unknown> => [each, wordsFor(each, schema)]);
  if (choices) {
    const Choose = choices.length > 4 ? Select : Segments;
    return <Choose {...props} value={value ?? schema.default} choices={choices} />;
  }
  const list = lists[format];
  if (list) return <Listed {...props} list={list} />;
  if (format === "document") return <AnyValue {...props} />;
  if (format === "path") return <FilePath {...props} />;
  if (type === "string")
    return <Text {...props} placeholder={placeholder} value={wordsFor(value ?? "")} />;
  if (type === "integer" || type === "number")
    return <Amount {...props} placeholder={placeholder} value={value as number | undefined} />;
  if (items?.enum) {
    const toggles = items.enum.map((item): Choice<string> => [item, wordsFor(item, schema)]);
    return <Toggles {...props} value={listOf(value)} choices={toggles} />;
  }
  if (items?.type === "string")
    return <Tags {...props} placeholder={hint.placeholder} value={listOf(value)} />;
  if (items?.type) return <ListInput {...props} />;
  if (!isEmpty(schema.properties)) {
    return (
      <fieldset aria-label={props.label}>
        <SchemaForm schema={schema} values={valuesIn(value)} set={props.set} />
      </fieldset>
    );
  }
  return isEmpty(valuesIn(schema.additionalProperties)) ? (
    <AnyValue {...props} />
  ) : (
    <MapInput {...props} />
  );
}

/** A problem as it concerns one part of a document: with its `field` from there, or nothing. */
export function problemAt(problem: Problem | undefined, pointer: string): Problem | undefined {
  if (!`${problem?.field ?? ""}/`.startsWith(`${pointer}/`)) return undefined;
  return problem && { ...problem, field: problem.field?.slice(pointer.length) };
}

/** What is left empty is removed from the values. A `problem` is shown at its field. */
export function SchemaForm(props: {
  schema: Schema;
  values: Values;
  set: (values: Values) => void;
  hints?: Hints;
  problem?: Problem;
}) {
  const { schema, values, hints = {}, problem } = props;
  const followers = useMemo(
    () =>
      Object.entries(hints).flatMap(([name, hint]) =>
        hint?.keysFrom ? [[name, new KeyFollower(hint.keysFrom)] as const] : [],
      ),
    [schema],
  );
  const change = (name: string, value: unknown) => {
    let next = withMember(values, name, value);
    for (const [keyed, follower] of followers)
      next = withMember(next, keyed, follower.follow(valuesIn(next[keyed]), values, next));
    props.set(next);
  };
  const isRequired = (name: string) => schema.required?.includes(name) ?? false;
  const field = ([name, rule]: [string, Schema]) => {
    const hint = hints[name] ?? {};
    const label = hint.label ?? titleOf(name, rule);
    const input = {
      schema: rule,
      label,
      hint,
      value: values[name],
      set: (value: unknown) => change(name, value),
    };
    return (
      <Field
        key={name}
        label={label}
        help={hint.help ?? rule.description}
        required={isRequired(name)}
        problem={problemAt(problem, `/${name}`)?.message}
      >
        {hint.keysFrom ? (
          <MapInput {...input} keys={keysFrom(values, hint.keysFrom)} />
        ) : (
          <SchemaInput {...input} />
        )}
      </Field>
    );
  };
  const shown = Object.entries(schema.properties ?? {}).filter(([name]) => !hints[name]?.isHidden);
  const advanced = shown.filter(
    ([name], at) =>
      hints[name]?.isAdvanced ??
      (shown.length > plainFields + 1 && at >= plainFields && !isRequired(name)),
  );
  const [startsOpen] = useState(advanced.some(([name]) => name in values));
  return (
    <div class="form">
      {shown.filter((each) => !advanced.includes(each)).map(field)}
      {advanced.length > 0 && (
        <Folded
          title={t("More settings", "更多设置")}
          isNeeded={startsOpen || advanced.some(([name]) => problemAt(problem, `/${name}`))}
        >
          <div class="form">{advanced.map(field)}</div>
        </Folded>
      )}
    </div>
  );
}
