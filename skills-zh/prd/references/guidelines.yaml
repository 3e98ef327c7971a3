guidelines:
  - 陈述问题时不夹带解决方案。
  - 每条需求都有优先级，并且可以测试。
  - 每个数字都有出处，或标明是假设。

rules:
  - type: format_verify
    rule: 每一节都已填写
    format: markdown
    headings:
      - 问题
      - 用户
      - 目标
      - 不做的事
      - 需求
      - 成功指标
      - 风险

  - type: regex_match
    rule: 有可衡量的目标
    pattern: '\d|percent|half|double|twice|zero|百分之|一半|翻倍'
    fix: 至少给一项成功指标写出用数字表示的目标值。

  - type: length_limit
    rule: 内容足以核实
    min_chars: 64
    fix: 在每个标题下用自己的话写一两句。

  - type: regex_exclude
    rule: 没有占位文字
    pattern: '\[(?:todo|tbd|placeholder|待补充|占位符)\]|lorem ipsum dolor'
    fix: 把占位文字换成事实；不知道就直说不知道。
