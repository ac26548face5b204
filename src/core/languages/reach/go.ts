import type { ReachSyntax } from './reachSyntax';

export const goReach: ReachSyntax = {
  query: `
    (source_file (_) @statement)
    (function_declaration name: (_) @name)
    (method_declaration receiver: (parameter_list (parameter_declaration type: (_) @name)) name: (_) @memberName) @member
    (source_file (_ [(type_spec name: (_) @name) (type_alias name: (_) @name)]))
    (source_file (_ [(const_spec (identifier) @name) (var_spec (identifier) @name)]))
    (source_file (var_declaration (var_spec_list (var_spec (identifier) @name))))
    [(function_declaration) (method_declaration) (func_literal)] @deferred
    (call_expression) @call
    (import_spec) @import
    [(interpreted_string_literal) (raw_string_literal)] @string
    ((comment) @comment (#not-match? @comment "^//(go:| *(Unordered o|O)utput:)"))
    ((comment) @string @prefix (#match? @string "^//go:embed"))
    (package_clause) @inert
    ((function_declaration name: (_) @effect) (#match? @effect "^(init|TestMain)$"))
    ((function_declaration name: (_) @entry) (#eq? @entry "main"))`,
  visibility: 'package',
  // An exported method may satisfy an interface of another module.
  implicitMember: /\s\p{Lu}[\p{L}\p{N}_]*$/u,
  startsProcess: /\bexec\.Command|\btestscript\./,
};
