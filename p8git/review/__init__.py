"""The reviewer: a text against review rules, and a report against its skill's template."""
