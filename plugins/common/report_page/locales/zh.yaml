messages:
  cannot_write: "无法写入 {0}：{1}"
