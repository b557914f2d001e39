#pragma once

#ifdef _WIN32
#include "testing/windows/process.hpp"
#else
#include "testing/posix/process.hpp"
#endif
