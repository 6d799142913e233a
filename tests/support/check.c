#include "support/check.h"

void run_in_region(void (*body)(region *memory, void *context))
{
    region *root = region_root();
    assert_non_null(root);
    gs_error error;
    gs_status status = region_try(root, body, NULL, &error);
    region_close(root);
    if (status != GS_OK)
        fail_msg("%s", error.message);
}
