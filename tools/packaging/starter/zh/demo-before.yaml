# 一个月之前的示例，那时文章还没有投放。两个实验都运行之后，执行：
#   sounding compare previous latest --treated 投放=是
