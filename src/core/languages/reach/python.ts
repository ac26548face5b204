import type { ReachSyntax } from './reachSyntax';

/** Decorators that only wrap or describe. Any other may put what it decorates in a registry. */
const PLAIN_DECORATOR =
  '^@((functools|dataclasses|contextlib|typing|typing_extensions|t|abc|enum|attrs?|pytest|unittest|mock|click)[.]|' +
  '(dataclass|define|frozen|cache|lru_cache|wraps|total_ordering|(async)?contextmanager|overload|final|' +
  'runtime_checkable|unique|deprecated|fixture|patch|skip[A-Za-z]*)($|[(.]))';
const LOADER = '(^|[.])(import_module|__import__|importorskip|run_module)$';
const DEFINITION = '(function_definition name: (_) @name) (class_definition name: (_) @name)';
const METHOD = '(function_definition name: (_) @memberName)';

export const pythonReach: ReachSyntax = {
  query: `
    (module (_) @statement)
    (module [${DEFINITION}])
    (module (decorated_definition [${DEFINITION}]))
    (module (expression_statement (assignment left: [(identifier) (pattern_list) (tuple_pattern)] @name)))
    (module (expression_statement (assignment right: (assignment left: (_) @name))))
    (module (type_alias_statement . (_) @name))
    (module (decorated_definition (decorator (call arguments: (argument_list
      (keyword_argument name: (_) @keyword value: (string) @name))))) (#eq? @keyword "name"))
    (class_definition body: (block [${METHOD} (decorated_definition ${METHOD})] @member))
    (class_definition superclasses: (argument_list (_) @base))
    [(function_definition) (lambda)] @deferred
    (call) @call
    ((decorator) @call (#not-match? @call "^@(property|staticmethod|classmethod)$"))
    [(import_statement) (import_from_statement)] @import
    (import_statement name: (dotted_name (_) (_)) @submodule)
    ((string) @loaded (#match? @loaded "^.[A-Za-z_][A-Za-z0-9_]*([.:][A-Za-z_][A-Za-z0-9_]*)+.$"))
    ((call function: (_) @loader arguments: (argument_list . (string) @loaded)) (#match? @loader "${LOADER}"))
    ((call function: (_) @loader arguments: (argument_list . (_) @computed))
     (#match? @loader "${LOADER}|(iter_modules|walk_packages|entry_points)$") (#not-match? @computed "^.[A-Za-z0-9_.]+['\\"]$"))
    (string) @string
    (comment) @comment
    (expression_statement . (string) @prose .)
    (module (expression_statement . (string) .) @inert)
    (module (if_statement condition: (_) @inert !alternative) (#match? @inert "TYPE_CHECKING$"))
    (module (if_statement condition: (_) @entry) (#match? @entry "^__name__ *== *.__main__.$"))
    (module (decorated_definition (decorator) @effect) (#not-match? @effect "${PLAIN_DECORATOR}"))
    ((decorator) @effect (#match? @effect "autouse *= *True"))
    (module (future_import_statement) @effect)
    (module (function_definition name: (_) @effect) (#match? @effect "^(pytest_|__getattr__$)"))
    (module (decorated_definition (function_definition name: (_) @effect)) (#match? @effect "^pytest_"))
    (module (expression_statement (assignment left: (_) @effect)) (#match? @effect "^(pytest_|collect_ignore)"))`,
  exportsImports: true,
  packageFile: '__init__.py',
  fixtureFile: 'conftest.py',
  implicitMember: /@(?!property|staticmethod|classmethod)|\s__\w+__$/,
  startsProcess: /\b(?:subprocess|Popen|pexpect|runpy|pytester|os\.system|sys\.executable)\b/,
  drivesApplication:
    /\bself\.client\.|\b(?:live_server|call_command|APIClient|webdriver)\b|\.goto\(/,
};
