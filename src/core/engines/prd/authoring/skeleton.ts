import prdTemplate from '../../../../../data/templates/prd.md.njk';
import { renumbered } from '../../../specs/prd/ids';
import { builtInTemplate } from '../../../specs/prd/templates';
import { template } from '../../../text/template';
import { dayOf, oneLine } from '../../../text/wording';
import { placeholderFor, questionAbout } from './additions';

const render = template(prdTemplate, 'markdown');

/** A new PRD in the rubric's template, with an open question for each section still to write. */
export function newPrd(title: string, now: number): string {
  const required = builtInTemplate('spec-author').sections.filter((entry) => entry.required);
  const questions = required
    .filter(({ role }) => role !== 'information' && role !== 'questions' && role !== 'exclusions')
    .map(({ name }, index) => ({
      section: name,
      id: renumbered('OQ-01', index + 1),
      text: questionAbout(name),
    }));
  const sections = required.map(({ name, role }) => {
    const question = questions.find(({ section }) => section === name);
    return { name, role, placeholder: question && placeholderFor(name, question.id) };
  });
  return render({ title: oneLine(title), today: dayOf(now), sections, questions });
}
