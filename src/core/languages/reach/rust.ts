import type { ReachSyntax } from './reachSyntax';

export const rustReach: ReachSyntax = {
  query: `
    (source_file (_) @statement)
    (source_file (attribute_item) @prefix)
    (source_file (_ name: (_) @name))
    (mod_item body: (declaration_list (_ name: (_) @name)))
    (impl_item type: [(type_identifier) @name (generic_type type: (_) @name) (scoped_type_identifier name: (_) @name)])
    (impl_item trait: (_) @contract @base)
    (source_file (impl_item) @inert)
    (source_file (mod_item !body) @type)
    (impl_item body: (declaration_list (function_item name: (_) @memberName) @member))
    (source_file (use_declaration) @import)
    [(string_literal) (raw_string_literal)] @string
    [(line_comment) (block_comment)] @comment
    ((function_item name: (_) @entry) (#eq? @entry "main"))`,
  visibility: 'project',
  implicitMember: /#\[/,
  startsProcess: /\bCommand::|\bcargo_bin\b|\bCARGO_BIN_EXE|\btrycmd\b/,
};
