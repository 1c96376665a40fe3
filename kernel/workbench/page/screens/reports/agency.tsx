// The name and logo that reports to send bear.

import { address, Button, Dialog, Field, FileDrop, h, post, refresh, t, Text } from "sounding";
import { toast, useAttempt, useState } from "sounding";

export interface Agency {
  name: string;
  has_logo: boolean;
}

/** Any picture that the browser can read, at a size that every report can hold. */
async function fitted(file: File): Promise<HTMLCanvasElement> {
  const picture = await createImageBitmap(file).catch(() => {
    throw new Error(
      t("That picture cannot be read. Use PNG or JPEG.", "无法读取这张图片，请使用 PNG 或 JPEG。"),
    );
  });
  const scale = Math.min(1, 720 / picture.width, 320 / picture.height);
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(picture.width * scale);
  canvas.height = Math.ceil(picture.height * scale);
  const context = canvas.getContext("2d");
  if (context) context.imageSmoothingQuality = "high";
  context?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas;
}

export function AgencyDialog({ agency, close }: { agency: Agency; close: () => void }) {
  const [name, setName] = useState(agency.name);
  const [logo, setLogo] = useState<HTMLCanvasElement | "kept" | "none">(
    agency.has_logo ? "kept" : "none",
  );
  const [complaint, attempt] = useAttempt();
  const save = async () => {
    const bytes = typeof logo === "string" ? "" : logo.toDataURL("image/png").split(",")[1];
    await post("agency", { name, logo: logo === "kept" ? undefined : bytes });
    close();
    refresh();
    toast(t("Saved.", "已保存。"));
  };
  const [nameLabel, logoLabel] = [t("Name", "机构名称"), t("Logo", "标志")];
  return (
    <Dialog
      title={t("Your agency", "机构信息")}
      note={t("Every report that is made from now on bears it.", "用于此后生成的每一份报告。")}
      onClose={close}
      footer={[
        <Button action={close}>{t("Cancel", "取消")}</Button>,
        <Button kind="primary" action={() => attempt(save)}>
          {t("Save", "保存")}
        </Button>,
      ]}
    >
      <div class="form">
        <Field label={nameLabel}>
          <Text label={nameLabel} value={name} set={setName} />
        </Field>
        <Field label={logoLabel}>
          {logo !== "none" && (
            <div class="report-line report-logo">
              {logo === "kept" ? (
                <img src={address("agency/logo")} alt={logoLabel} />
              ) : (
                <div ref={(holder) => holder?.replaceChildren(logo)} />
              )}
              <Button kind="quiet" action={() => setLogo("none")}>
                {t("Remove", "移除")}
              </Button>
            </div>
          )}
          <FileDrop
            label={t("Choose a picture", "选择图片")}
            note={t("PNG or JPEG", "PNG 或 JPEG")}
            accept="image/png,image/jpeg,image/webp"
            take={(file) => void attempt(async () => setLogo(await fitted(file)))}
          />
        </Field>
        {complaint}
      </div>
    </Dialog>
  );
}
