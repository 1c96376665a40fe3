title: 事实核对
summary: 回答说对了哪些事实，又在重复哪些错误的说法。

params:
  sheet: {title: 事实表, help: 有多个事实核对评判器时，用来指定其中一个。}
  max_rows: {title: 行数上限, help: 最多列出多少种错误和过时的说法。}
