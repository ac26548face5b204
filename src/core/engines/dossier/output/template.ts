/** The dossier's one template. Every value in it has been made safe as markdown already. */
export const DOSSIER_TEMPLATE = `# Dossier: {{ title }}

{{ facts | join(' · ') }}
{% if bluf %}

## BLUF

> {{ bluf }}

_Written by a language model from the rows below. Check it against them._
{% endif %}

## At a glance

{% for tier in glance %}
- [{{ tier.name }}](#{{ tier.name }}): {{ tier.summary }}
{% endfor %}
{% for tier in tiers %}

## {{ tier.name }}

_{{ tier.question }}_

{{ tier.verdict }}
{% if tier.cells | length %}

| {{ tier.columns | join(' | ') }} |
| {{ tier.alignments | join(' | ') }} |
{% for row in tier.cells %}
| {{ row | join(' | ') }} |
{% endfor %}
{% endif %}
{% if tier.hidden %}

_{{ tier.hidden }} more not shown._
{% endif %}
{% endfor %}
`;
