# Words that make no search a different one. A year makes none either.
fillers: [的, 最新, 年, a, an, the, in, of, for, latest]

# The headers of a sheet of placed articles. Of two columns that fit, the earlier word's is read.
headers:
  url: [url, 发布链接, 文章链接, 投放链接, 回链, 链接, 网址, 文章地址, 发布地址, 地址, 連結, 鏈接, link,
        address, article url, article link]
  date: [date, 发布日期, 投放日期, 上线日期, 发布时间, 投放时间, 上线时间, 日期, 时间, 發布日期, published,
         date published, publish date, placed]
  title: [title, 标题, 文章标题, 稿件标题, 標題, headline]
  questions: [questions, 目标问题, 对应问题, 问题, 问题编号, 目標問題, question, target questions,
              target question]
  tag: [tag, 标签, 问题标签, 目标标签, 標籤]
