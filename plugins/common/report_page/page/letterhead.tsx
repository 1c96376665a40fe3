// Whom the report is from, as document.cpp embeds it.

import type { Section } from "@sounding/figures/parts";
import { MarkedText } from "@sounding/records/text";
import { t } from "@sounding/words";
import { h } from "preact";

export const letterhead = JSON.parse(document.getElementById("letterhead")?.textContent ?? "") as {
  title: string;
  agency: string;
  /** A `data:` address. As an image, an SVG runs no script and loads nothing. */
  logo: string;
  commentary: string;
};

export function Sender() {
  const { agency, logo } = letterhead;
  if (agency + logo === "") return null;
  return (
    <div class="sender">
      {logo && <img src={logo} alt="" />}
      <span>{agency}</span>
    </div>
  );
}

export const commentarySection = (): Section | false =>
  letterhead.commentary !== "" && {
    id: "commentary",
    title: t("Commentary", "点评"),
    body: <MarkedText text={letterhead.commentary} marks={[]} isMarkdown />,
  };
