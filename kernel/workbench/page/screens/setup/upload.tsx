// A file of questions as it will be read, with the choices that decide that.

import { Repeated } from "../estimate";
import { ApiError, Banner, Button, Check, type Choice, type Dataset, Dialog } from "sounding";
import { Field, Fragment, Grid, h, messageOf, present, questionCount, Select } from "sounding";
import { Skeleton, t, textHeading, textOf, upload, useData, useState, type Values } from "sounding";

interface Uploaded {
  path: string;
  count: number;
  skipped: number;
  questions: (Values & { query: string })[];
  repeated: string[];
  sheets?: string[];
}

type Reading = Omit<Dataset, "path">;

const mostQuestions = 200_000;

const encodings: Choice<string | undefined>[] = [
  [undefined, "UTF-8 / Unicode"],
  ["GB18030", t("GBK (Excel in Simplified Chinese)", "GBK（简体中文版 Excel）")],
  ["UTF-16", t("UTF-16 (Excel's Unicode text)", "UTF-16（Excel 的 Unicode 文本）")],
  ["Big5", t("Big5 (Traditional Chinese)", "Big5（繁体中文）")],
  ["windows-1252", t("Western European", "西欧语言")],
];

function Preview({ read: { questions, count, skipped, repeated } }: { read: Uploaded }) {
  const names = new Set(questions.slice(0, 1000).flatMap(Object.keys));
  const tags = [...names].filter((name) => name !== "id" && name !== "query");
  const isWeighted = typeof questions[0]?.weight === "number";
  const titleOf = (name: string) => (isWeighted && name === "weight" ? t("Weight", "权重") : name);
  return (
    <>
      <b>{questionCount(count)}</b>
      {skipped > 0 && (
        <Banner tone="warn">
          {t(
            `${skipped} row(s) lack a question or an id, and are left out.`,
            `有 ${skipped} 行缺少问题或编号，已跳过。`,
          )}
        </Banner>
      )}
      <Repeated questions={repeated} />
      <Grid
        first={100}
        step={500}
        rows={questions}
        headings={[
          { label: "" },
          ...[t("Question", "问题"), ...tags.map(titleOf)].map(textHeading),
        ]}
        cells={(question, at) => [
          <td class="note row-number">{at + 1}</td>,
          ["query", ...tags].map((name) => <td class="text">{textOf(question[name] ?? "")}</td>),
        ]}
      />
    </>
  );
}

export function UploadDialog({ file, close }: { file: File; close: (dataset?: Dataset) => void }) {
  const [reading, setReading] = useState<Reading>({});
  const [sheets, setSheets] = useState<string[]>([]);
  const { value: read, error } = useData(async () => {
    try {
      const uploaded = await upload<Uploaded>(file, { ...reading, shown: mostQuestions });
      setSheets(uploaded.sheets ?? []);
      return uploaded;
    } catch (failure) {
      if (failure instanceof ApiError) setSheets(failure.problem.sheets ?? sheets);
      throw failure;
    }
  }, [reading]);
  const isWorkbook = /\.xls[xm]$/i.test(file.name);
  const [sheet, encoding] = [t("Sheet", "工作表"), t("Encoding", "文件编码")];
  const choices = present([
    sheets.length > 1 && (
      <Field label={sheet}>
        <Select
          label={sheet}
          value={reading.sheet}
          set={(name) => setReading({ ...reading, sheet: name })}
          choices={[
            [undefined, t("The first on show", "第一个可见的工作表")],
            ...sheets.map((name): Choice<string> => [name, name]),
          ]}
        />
      </Field>
    ),
    !isWorkbook && (
      <Field label={encoding}>
        <Select
          label={encoding}
          value={reading.encoding}
          choices={encodings}
          set={(name) => setReading({ ...reading, encoding: name })}
        />
      </Field>
    ),
    (isWorkbook || /\.[ct]sv$/i.test(file.name)) && (
      <Check
        label={t("No header: each row is a question", "没有表头：每一行就是一个问题")}
        value={reading.header === false}
        set={(isOn) => setReading({ ...reading, header: isOn ? false : undefined })}
      />
    ),
  ]);
  return (
    <Dialog
      title={file.name}
      shape="wide"
      onClose={() => close()}
      footer={[
        <Button action={() => close()}>{t("Cancel", "取消")}</Button>,
        <Button
          kind="primary"
          disabled={!read}
          action={() => read && close({ path: read.path, ...reading })}
        >
          {t("Use these questions", "使用这些问题")}
        </Button>,
      ]}
    >
      <div class="stack">
        <div class="in-pairs">
          <div class="form">{choices}</div>
        </div>
        {error !== undefined && <Banner tone="bad">{messageOf(error)}</Banner>}
        {read ? <Preview read={read} /> : error === undefined && <Skeleton />}
      </div>
    </Dialog>
  );
}
