// What both pages are framed by.

import { letterhead, Sender } from "./letterhead";
import { isForClient } from "@sounding/edition";
import { present, type Section } from "@sounding/figures/parts";
import type { Figure } from "@sounding/report";
import { say, t } from "@sounding/words";
import { type ComponentChildren, h } from "preact";

export function Page(props: {
  kind: string;
  subject: string;
  facts: [label: string, value: string][];
  banner?: ComponentChildren;
  sections: Section[];
  footer: string;
}) {
  const [heading, ...above] = present([letterhead.title, props.subject, props.kind]);
  document.title = letterhead.title || [heading, ...above].join(" · ");
  return (
    <div>
      <Sender />
      <header class="masthead">
        <p class="kind">{above.join(" · ")}</p>
        <h1>{heading}</h1>
        <dl>
          {props.facts.map(([label, value]) => (
            <div>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </header>
      <nav>
        {props.sections.map(({ title }, index) => (
          <a href={`#part-${index + 1}`}>{title}</a>
        ))}
        <button type="button" onClick={() => print()}>
          {t("Print", "打印")}
        </button>
      </nav>
      <main>
        {props.banner}
        {props.sections.map(({ id, title, note, body }, index) => (
          <section id={`part-${index + 1}`} data-part={id}>
            <h2>{title}</h2>
            {note && <p class="note">{note}</p>}
            {body}
          </section>
        ))}
        <footer>{isForClient ? letterhead.agency : props.footer}</footer>
      </main>
    </div>
  );
}

export function definitions(figures: Figure[], terms: [term: string, meaning: string][]): Section {
  const described = figures.map(({ label, definition }) => [say(label), say(definition)] as const);
  const all = [...new Map([...described, ...terms].map((pair) => [pair.join(), pair])).values()];
  return {
    id: "definitions",
    title: t("Definitions", "指标说明"),
    body: (
      <dl class="definitions">
        {all
          .filter(([, meaning]) => meaning !== "")
          .map(([term, meaning]) => (
            <div>
              <dt>{term}</dt>
              <dd>{meaning}</dd>
            </div>
          ))}
      </dl>
    ),
  };
}
