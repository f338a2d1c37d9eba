// mdBook's highlighter knows no GDScript, and has already passed over those blocks.
hljs.registerLanguage("gdscript", () => ({
  keywords: {
    keyword:
      "and as await break class class_name const continue elif else enum extends for func if in is " +
      "match not or pass return self signal static super var void while",
    literal: "false null true",
  },
  contains: [
    hljs.HASH_COMMENT_MODE,
    hljs.QUOTE_STRING_MODE,
    hljs.C_NUMBER_MODE,
    { className: "meta", begin: /@\w+/ },
    { className: "symbol", begin: /\$[\w/]+/ },
    { className: "built_in", begin: /\b[A-Z]\w*[a-z]\w*/ },
  ],
}));
document.querySelectorAll("code.language-gdscript").forEach((block) => hljs.highlightBlock(block));
