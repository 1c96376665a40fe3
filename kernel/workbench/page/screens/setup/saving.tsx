// Saving an experiment without overwriting another, or what another tab has saved.

import { choose, type Experiment, h, hasCode, post, t } from "sounding";

/** The saved file that the editor began from. */
export interface Origin {
  file: string;
  version: string;
  id?: string;
}

export interface Draft {
  experiment: Experiment;
  /** Set while the YAML is edited, and kept until the form changes, so that comments survive. */
  yaml?: string;
  showsYaml: boolean;
  /** There is none for a new experiment, or for a copy of the owner's. */
  origin?: Origin;
  /** It is a copy, and was not given the schedule of its original. */
  lacksSchedule?: boolean;
}

/** The file is named after the experiment, and renamed with it. */
export function fileNameOf({ experiment: { id = "" }, origin }: Draft): string {
  const own = /^experiments\/(.*)\.yaml$/.exec(origin?.file ?? "")?.[1];
  if (own !== undefined && id === origin?.id) return own;
  return id.trim().replace(/[/\\:*?"<>|]|^\./g, "_") || "experiment";
}

export const contentOf = ({ experiment, yaml }: Draft) =>
  yaml === undefined ? { document: experiment } : { yaml };

const askOfNamesake = () =>
  choose(
    t("The name is taken", "已有同名实验"),
    <p>{t("Another experiment is saved under this name.", "另一个实验已经用这个名称保存。")}</p>,
    [
      ["replace", t("Replace it", "覆盖它")],
      ["beside", t("Keep both", "两个都保留")],
    ],
  );

const askOfChange = () =>
  choose(
    t("It was changed elsewhere", "实验已在别处被修改"),
    <p>
      {t(
        "Since you opened it, this experiment was saved or renamed in another tab, or by someone else.",
        "在你打开之后，这个实验已在另一个标签页或被其他人保存或改名。",
      )}
    </p>,
    [
      ["replace", t("Overwrite their changes", "覆盖对方的修改")],
      ["beside", t("Save mine as a copy", "另存为副本")],
    ],
  );

/** Gives the file that it is now in, or nothing if the user cancels. */
export async function save(draft: Draft): Promise<Origin | undefined> {
  const { origin } = draft;
  const name = fileNameOf(draft);
  let request = {
    name,
    replace: false,
    based_on: origin && { file: origin.file, version: origin.version },
  } as {
    name: string;
    replace: boolean;
    based_on?: Partial<Origin>;
  };
  for (let copy = 1; ;) {
    try {
      const { file, version } = await post<Origin>("experiments", {
        ...request,
        ...contentOf(draft),
      });
      return { file, version, id: draft.experiment.id };
    } catch (error) {
      const hasChanged = hasCode(error, "changed");
      if (!hasChanged && !hasCode(error, "exists")) throw error;
      const answer = copy > 1 ? "beside" : await (hasChanged ? askOfChange() : askOfNamesake());
      if (answer === undefined) return undefined;
      if (answer === "beside") {
        request = {
          ...request,
          name: `${name}-${++copy}`,
          based_on: hasChanged ? undefined : request.based_on,
        };
      } else {
        request = hasChanged
          ? { ...request, based_on: { file: origin?.file } }
          : { ...request, replace: true };
      }
    }
  }
}
