guidelines:
  - 每条意见都有位置、出错方式和改法。
  - 结论由所列问题推出。
  - 说明了没有覆盖的部分。

rules:
  - type: format_verify
    rule: 每一节都已填写
    format: markdown
    headings:
      - 范围
      - 结论
      - 发现的问题
      - 已做的检查
      - 未检查

  - type: regex_match
    rule: 指出了具体代码
    pattern: |-
      (?x) `[^`\n]+`
      | \w\.[A-Za-z]{2} | \w{2}\.[A-Za-z] | [a-z]/[a-z] | [a-z]file\b  # a path
      | [A-Za-z]_[A-Za-z] | [a-z]{2}[A-Z][a-z] | [A-Za-z]\([^\s(]  # an identifier or a call
      | [A-Za-z](?<!\b(?i:the|this|a))\ ?(?:function|method|class|module|函数|方法)(?![a-z])
    case_insensitive: false
    fix: 写出审查过的文件，以及每条问题所在的文件和行号。

  - type: length_limit
    rule: 内容足以核实
    min_chars: 64
    fix: 在每个标题下用自己的话写一两句。

  - type: regex_exclude
    rule: 没有占位文字
    pattern: '\[(?:todo|tbd|placeholder|待补充|占位符)\]|lorem ipsum dolor'
    fix: 把占位文字换成事实；不知道就直说不知道。
