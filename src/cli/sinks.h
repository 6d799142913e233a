/* Where the library's results go. verb.h declares the sink for reports. */
#ifndef CLI_SINKS_H
#define CLI_SINKS_H

#include "cli/verb.h"

/* A sink for a document, which goes to --output or else to standard output. */
const gs_sink *document_sink(const invocation *call);
/* Writes the file, once the document is whole: a failure before then leaves an old one alone. */
void document_finish(const invocation *call);
/* Ends the command if it fails, with any old file as it was. */
void write_file(const char *path, const char *bytes, size_t size);

#endif
