import type { ReachSyntax } from './reachSyntax';

/** An annotation by which a framework finds a class and hands it to code that names a supertype. */
const MANAGED = `(modifiers [(annotation) (marker_annotation)] @managed)`;
const IS_MANAGED = `(#not-match? @managed "^@(SuppressWarnings|Deprecated)")`;

export const javaReach: ReachSyntax = {
  query: `
    (program (_) @statement)
    (program (_ name: (identifier) @name body: (_)))
    (program (class_declaration ${MANAGED} [(superclass) (super_interfaces)] @contract) ${IS_MANAGED})
    (class_body [(method_declaration name: (_) @memberName) (constructor_declaration name: (_) @memberName)] @member)
    [(superclass) (super_interfaces)] @base
    (import_declaration) @import
    (string_literal) @string
    [(line_comment) (block_comment)] @comment
    (package_declaration) @inert
    ((method_declaration name: (_) @entry) (#eq? @entry "main"))`,
  visibility: 'project',
  implicitMember: /@|\s(?:[A-Z]|(?:get|set|is)[A-Z])\w*$/,
  startsProcess: /\bProcessBuilder\b|\.exec\(/,
  drivesApplication:
    /@(?:SpringBoot|WebMvc|WebFlux|DataJpa|Quarkus|Micronaut|Analyze)\w*|@ContextConfiguration/,
};
