"""Markdown, and messages that borrow from it: `markdown` renders, `lines` says whose each line is,
`sentences` cuts them into statements, and `moods` tells which of those assert nothing."""
