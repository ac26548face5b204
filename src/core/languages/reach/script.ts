import type { ReachSyntax } from './reachSyntax';

const VARIABLE = '(variable_declarator name: (_) @name)';
const TYPE = '[(interface_declaration) (type_alias_declaration) (ambient_declaration)] @type';
const LOADER = '^(import|require|require[.]resolve|(vi|jest)[.](import|require)(Actual|Mock))$';

export const scriptReach: ReachSyntax = {
  query: `
    (program (_) @statement)
    (program (_ name: (_) @name))
    (program (_ ${VARIABLE}))
    (program (export_statement declaration: (_ name: (_) @name)))
    (program (export_statement declaration: (_ ${VARIABLE})))
    (program (export_statement "default" @name))
    (program ${TYPE})
    (program (export_statement ${TYPE}))
    (import_statement "type" @type)
    (export_statement "type" @type)
    (class_body (method_definition name: (_) @memberName) @member)
    (class_heritage) @base
    [(function_declaration) (generator_function_declaration) (function_expression) (arrow_function)
     (method_definition)] @deferred
    [(call_expression) (new_expression) (decorator) (class_static_block)] @call
    (import_statement (import_clause)) @import
    (export_statement [(export_clause) (namespace_export) "*"]) @import
    (import_statement . source: (string) @loaded)
    (import_require_clause . (identifier) @name source: (string) @loaded)
    ((call_expression function: (_) @loader arguments: (arguments . (string) @loaded)) (#match? @loader "${LOADER}"))
    ((call_expression function: (_) @loader arguments: (arguments . (_) @computed))
     (#match? @loader "${LOADER}") (#not-match? @computed "^['\\"][^+]*$"))
    ((call_expression function: (_) @computed) (#match? @computed "^(import[.]meta[.]glob|require[.]context)"))
    [(string) (template_string)] @string
    ((comment) @comment (#not-match? @comment "@(ts-|jsx|(vitest|jest)-environment)"))
    (program (empty_statement) @inert)
    (hash_bang_line) @entry
    (class_declaration (decorator) @effect)
    (export_statement (decorator) @effect)`,
  implicitMember: /@|\[|\b(?:constructor|toString|toJSON|valueOf|then)$/,
  startsProcess: /\b(?:execa\w*|spawn(?:Sync)?|exec(?:File)?Sync|execFile|fork)\b|(?<!\.)\bexec\b/,
  drivesApplication: /\.goto\(|\bcy\.visit\(|\bbrowser\.url\(/,
};
