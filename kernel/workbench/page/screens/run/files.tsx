import { amount, Empty, fileAddress, get, h, Icon, LinkButton, Loaded, Panel } from "sounding";
import { t, useData } from "sounding";

interface File {
  name: string;
  bytes: number;
}

/** The kernel's own files by name, and reporters' by their endings. */
const notes: [string, string][] = [
  ["outputs.json", t("Every record", "全部原始记录")],
  ["evals.json", t("Every verdict, with its review", "全部评判及复核结果")],
  ["metrics.json", t("Every figure", "全部指标")],
  ["costs.json", t("Tokens and costs", "用量与费用")],
  ["inputs.json", t("The questions", "问题列表")],
  ["manifest.json", t("The settings and the plugins' versions", "本次运行的设置与插件版本")],
  ["summary.json", t("The counts", "采样情况")],
  [".html", t("A page that opens offline", "网页报告，可离线打开")],
  [".pdf", t("A report to print or send", "PDF 报告，可打印或发送")],
  [".xlsx", t("A workbook", "Excel 报告")],
];

export const isPage = (name: string) => name.endsWith(".html");

const FileRow = ({ run, file: { name, bytes } }: { run: string; file: File }) => (
  <tr>
    <th class="text file">
      <Icon name="file" />
      <b>{name}</b>
    </th>
    <td class="text note">{notes.find(([ending]) => name.endsWith(ending))?.[1]}</td>
    <td class="note">
      {bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${amount(bytes / 1e6, "number")} MB`}
    </td>
    <td>
      <div class="actions">
        {isPage(name) && (
          <LinkButton kind="quiet" icon="open" newTab href={fileAddress(run, name, true)}>
            {t("View", "查看")}
          </LinkButton>
        )}
        <LinkButton icon="download" href={fileAddress(run, name)}>
          {t("Download", "下载")}
        </LinkButton>
      </div>
    </td>
  </tr>
);

export function Files({ run }: { run: string }) {
  const data = useData(() => get<File[]>(`runs/${run}/files`), [run]);
  const isData = ({ name }: File) => Number(name.endsWith(".json"));
  return (
    <Panel id="files">
      <Loaded data={data}>
        {(files) =>
          files.length === 0 ? (
            <Empty icon="file" title={t("No file yet", "还没有文件")} />
          ) : (
            <table class="stacks">
              <tbody>
                {[...files]
                  .sort((a, b) => isData(a) - isData(b))
                  .map((file) => (
                    <FileRow run={run} file={file} />
                  ))}
              </tbody>
            </table>
          )
        }
      </Loaded>
    </Panel>
  );
}
