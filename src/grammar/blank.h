/* The word that stands for a value in a log's sentence, and for a field in a template's text. */
#ifndef GRAMMAR_BLANK_H
#define GRAMMAR_BLANK_H

#define BLANK "<*>"

#endif
