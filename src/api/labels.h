#include "store/labels.h"
