# What a client's copy takes out of notices and notes. The patterns are RE2's.

# These are applied first, to the whole text.
rewrite:
  # A config key in brackets.
  - {find: '(["”]) ?[(（][a-z_]+[)）]', with: '\1'}
  - {find: ' ?[(（][a-z]+_[a-z_]+[)）]', with: ''}
  # An error's own words.
  - {find: '(?s)^Figures are missing: .*', with: 'Some figures are missing.'}
  - {find: '(?s)^(缺少部分指标|有一次读取不完整)：.*', with: '\1。'}
  - {find: '(?s)^(A reading is partial): .*', with: '\1.'}
  - {find: '(?s)(No endpoint gave a new one) \(.*', with: '\1.'}
  - {find: '(?s)(均未取到新榜单)（.*', with: '\1。'}
  # The id of a judge, a metric, a source or a path.
  - {find: '^The judge \S+ (changed|failed|has not)', with: 'A judge \1'}
  - {find: '^评判器(“[^”]*”| \S+ )', with: '评判器'}
  - {find: '^The metric \S+ is not', with: 'One metric is not'}
  - {find: '^本期没有指标 \S+，', with: '本期缺少一项指标，'}
  - {find: '(of one series): \S+ is about', with: '\1: a metric is about'}
  - {find: '(同一系列：指标) \S+ ', with: '\1'}
  - {find: '^Records of \S+ have passed', with: 'Some records have passed'}
  - {find: '^\S+ 的记录已过保留期', with: '部分记录已过保留期'}
  - {find: '^The path \S+ is', with: 'A path that was used is'}
  - {find: '^路径 \S+ ', with: '所用的采集路径'}
  # What a judge did or lacks, as what that means for the figures.
  - {find: '^The judge lists no domains for the target', with: 'The brand''s domains were not given'}
  - {find: '^评判器未设置目标品牌的“官网域名”', with: '未提供品牌的官网域名'}
  - {find: '^With no brand judge', with: 'With no brand to follow'}
  - {find: '^未设置品牌评判器(（brand）)?', with: '未指定目标品牌'}
  - {find: '^A judge failed on (\S+ topic\(s\))', with: '\1 could not be analysed'}
  - {find: '^评判器未能评判 (\S+ 个话题)', with: '有 \1未能分析'}
  - {find: '^A judge has not seen (.*) with its present settings, so they were .*',
     with: '\1 were only searched for the watched words.'}
  - {find: '^评判器未按当前设置评判过 (.*)，这些话题只按字面查找了它', with: '有 \1只按字面查找了'}
  - {find: '^A judge changed', with: 'The way of counting changed'}
  - {find: '^评判器(在本次运行期间)', with: '统计口径\1'}
  - {find: 'judged with different settings, such as another list of brands, or by judges that count differently',
     with: 'counted in different ways, such as with another list of brands'}
  - {find: '评判设置(（例如品牌列表）)或评判方式', with: '统计口径\1'}

# A sentence that then matches one of these is left out.
drop:
  # Commands and files.
  - '\bsounding [a-z]'
  - '(^|[^-\w])--[a-z]'
  - '\w\.(jsonl?|ya?ml|md|csv|xlsx)\b'
  # Costs.
  - '^The cost of .* search fees|^The budget was passed'
  - '费用中不含搜索费|^实际费用超出预算'
  # The state of reviews.
  - '^Those that nobody has checked|^尚未复核的排在前面'
  # Anything else about a judge or its settings.
  - '(?i)\b(the|a) judge\b|评判器|评判设置'
  # What to change or do again.
  - '(?i)\brejudge|^Judge the(m| run)|^Enter them|^for more, raise|^A review can|^Give their'
  - '重新评判|^调大|^可以逐条复核'
