from django import template

from web import formatting

register = template.Library()
register.filter("formatted", formatting.as_html)
register.filter("excerpt", formatting.excerpt)
