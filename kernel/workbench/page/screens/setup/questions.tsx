// An experiment's questions: pasted, uploaded, or both.

import type { Editing } from "./steps";
import { UploadDialog } from "./upload";
import { Button, type Dataset, FileDrop, h, Icon, Lines } from "sounding";
import {
  openDialog,
  Panel,
  present,
  questionLines,
  t,
  untaggedAmong,
  useMemo,
  useTyped,
} from "sounding";

const endings = ".xlsx,.xlsm,.csv,.tsv,.txt,.json,.jsonl,.ndjson,.yaml,.yml";

function DatasetField({ experiment, set }: Editing) {
  const choose = (dataset?: Dataset) => set({ ...experiment, dataset, encoding: undefined });
  const take = async (file: File) => {
    const dataset = await openDialog<Dataset>((close) => (
      <UploadDialog file={file} close={close} />
    ));
    if (dataset) choose(dataset);
  };
  const { dataset } = experiment;
  if (dataset === undefined) {
    return (
      <FileDrop
        label={t("Or upload a file", "或上传问题文件")}
        accept={endings}
        take={(file) => void take(file)}
        note={t(
          "Excel, CSV, text, JSON or YAML. You see its questions before they are used.",
          "支持 Excel、CSV、文本、JSON、YAML，使用前可以预览全部问题。",
        )}
      />
    );
  }
  const { path, sheet, encoding } =
    typeof dataset === "string" ? ({ path: dataset } as Dataset) : dataset;
  return (
    <div class="chosen-file">
      <Icon name="file" />
      <div>
        <b>{path}</b> <small>{present([sheet, encoding]).join(" · ")}</small>
      </div>
      <Button kind="quiet" action={() => choose()}>
        {t("Remove", "移除")}
      </Button>
    </div>
  );
}

export function Questions(props: Editing) {
  const { experiment, set } = props;
  const { read, write } = useMemo(() => questionLines(experiment.inputs ?? []), []);
  const typed = useTyped(
    {
      value: experiment.inputs ?? [],
      set: (inputs) => set({ ...experiment, inputs: inputs.length > 0 ? inputs : undefined }),
    },
    read,
    write,
  );
  const untagged = untaggedAmong(experiment.inputs ?? []);
  return (
    <Panel
      id="questions"
      title={t("Questions", "问题")}
      note={t(
        "Ask as a customer would. Questions that do not name you tell the most.",
        "像顾客那样提问。不点名的问题最能反映真实的可见度。",
      )}
    >
      <div class="form">
        <Lines
          {...typed}
          label={t("Questions", "问题")}
          rows={6}
          placeholder={t(
            "One question to a line, such as:\nWhich SUV suits a family of five?",
            "每行一个问题，例如：\n三十万左右的家用 SUV 哪款好？",
          )}
        />
        {untagged.length > 0 && (
          <p class="note">
            {t(
              `Unlike the others, ${untagged.length} question(s) have no tags, such as “${untagged[0] ?? ""}”. You can add tags in the YAML.`,
              `有 ${untagged.length} 个问题不像其他问题那样带有标签，如“${untagged[0] ?? ""}”。可在 YAML 中补上。`,
            )}
          </p>
        )}
        <p class="note">
          {t(
            "To weight the questions, as by search volume, end each line with a bar and a number: | 1200",
            "如需按搜索量等给问题加权，请在每行末尾加上竖线和数字，如“| 1200”。",
          )}
        </p>
        <DatasetField {...props} />
      </div>
    </Panel>
  );
}
