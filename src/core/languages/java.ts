import { javaChecks } from './checks/java';
import {
  commentedOut,
  wordSet,
  type GraphSyntax,
  type Language,
  type TestCandidate,
  type TestSyntax,
} from './language';
import { CONSTRUCTOR, WILDCARD, type Import } from './names';
import { javaReach } from './reach/java';

const tests: TestSyntax = {
  query: `
    (method_declaration name: (_) @name body: (_) @body) @function
    (class_declaration name: (_) @name body: (_) @body) @class
    (interface_declaration name: (_) @name body: (_) @body) @class
    [(annotation) (marker_annotation)] @annotation
    [(line_comment) (block_comment)] @comment`,
  isTest,
  paths: /(?:^|\/)src\/(?:test|\w+Test)\//,
  command: 'mvn test',
  caseTable: /^@[\w.]*(?:paramete?ri[sz]e|Source\b)/,
  commentedOut: commentedOut('//', /(?:public )?void \w+\(/),
};

const TYPE_NAME = `(type_identifier) @name (scoped_type_identifier (type_identifier) @name .)`;

const graph: GraphSyntax = {
  family: 'java',
  query: `
    (method_declaration type: (_) @returns name: (_) @name parameters: (_) @params) @method
    (constructor_declaration name: (_) @name parameters: (_) @params) @method
    (class_declaration name: (_) @name) @class
    (record_declaration name: (_) @name) @class
    (interface_declaration name: (_) @name) @interface
    (enum_declaration name: (_) @name) @enum
    (superclass (_) @base)
    (super_interfaces (type_list (_) @base))
    (extends_interfaces (type_list (_) @base))
    (lambda_expression) @scope
    (object_creation_expression (class_body) @scope)
    (enum_constant body: (_) @scope)
    (method_invocation name: (_) @name arguments: (_) @args)
    (object_creation_expression type: [${TYPE_NAME} (generic_type [${TYPE_NAME}])] arguments: (_) @args)
    (explicit_constructor_invocation constructor: (super) @name arguments: (_) @args)
    (formal_parameter type: (_) @type name: (_) @bind)
    (local_variable_declaration type: (_) @type declarator: (variable_declarator name: (_) @bind value: (_)? @value))
    (field_declaration type: (_) @type declarator: (variable_declarator name: (_) @bind))
    (enhanced_for_statement type: (_) @type name: (_) @bind value: (_) @each)
    (resource type: (_) @type name: (_) @bind value: (_) @value)
    (catch_formal_parameter (catch_type) @type name: (_) @bind)
    (instanceof_expression right: (_) @type name: (_) @bind)
    (lambda_expression parameters: [(identifier) (inferred_parameters)] @bind)
    (package_declaration [(identifier) (scoped_identifier)] @package)
    (import_declaration) @import
    [(line_comment) (block_comment)] @ignored
    [(if_statement) (for_statement) (enhanced_for_statement) (while_statement) (do_statement)
     (switch_label) (catch_clause) (ternary_expression) "&&" "||"] @branch`,
  markers: {
    exported: /\b(?:public|protected)\b/,
    test: /@\w*Test\b|\bvoid\s+test\w*$/,
    implicit: /\s(?:toString|equals|hashCode|compareTo)$/,
  },
  readImports,
  selfNames: { this: 'instance', super: 'super' },
  constructorName: CONSTRUCTOR,
  hasImplicitThis: true,
  hasPackageScope: true,
  standardMethods: wordSet(`
    accept add append apply build call clear close collect compareTo contains equals filter forEach
    format get getKey getMessage getName getValue hashCode hasNext isEmpty iterator length map next of
    orElse print println put read remove run set size start stream toString trim valueOf write`),
  modules: () => ({
    nameOf: (_, declared = '') => declared.replaceAll('.', '/'),
    candidates: (module) => [module.replaceAll('.', '/')],
  }),
};

export const java: Language = {
  name: 'Java',
  grammar: 'java',
  extensions: ['java'],
  lineComment: '//',
  tests,
  checks: javaChecks,
  reach: javaReach,
  graph,
};

/** JUnit 4 and 5 go by annotation, JUnit 3 by name, and TestNG also by an annotation on the class. */
function isTest({ name, header, owner }: TestCandidate): boolean {
  const marker = /@[\w.]*(?:Test|TestFactory|TestTemplate|Property|Theory)\b/;
  if (/@(?:Before|After)/.test(header) || /\bprivate\b/.test(header)) return false;
  if (marker.test(header)) return true;
  if (!owner || !/\bpublic\s+void\b/.test(header)) return false;
  return (
    /@Test\b/.test(owner.header) || (name.startsWith('test') && /\bextends\b/.test(owner.header))
  );
}

/** By convention, the first capitalised name is a type and the names before it are the package. */
function readImports(statement: string): Import[] {
  const names = statement.replace(/^import\s+(?:static\s+)?|[\s;]/g, '').split('.');
  const name = names.at(-1) ?? '';
  const path = name === WILDCARD ? names.slice(0, -1) : names;
  const firstType = path.findIndex((each) => /^\p{Lu}/u.test(each));
  const split = firstType < 0 ? path.length : firstType;
  return [{ name, module: path.slice(0, split).join('.'), chain: path.slice(split) }];
}
