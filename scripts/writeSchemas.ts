/** Writes the JSON Schemas from the zod models. */
import './importTemplates';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ruleReference } from '../src/core/service/reference';
import { repositoryRoot } from './paths';
import { emitSchemas } from './schemas';

for (const [name, text] of emitSchemas())
  writeFileSync(join(repositoryRoot, 'schemas', name), text);
writeFileSync(join(repositoryRoot, 'docs', 'rules.md'), ruleReference());
