// Preloaded under AddressSanitizer. Mesa never frees its globals, and once it is unloaded they look like leaks.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
