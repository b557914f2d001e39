#include "page/desktop/html.hpp"

// It is compiled by itself, since any change to the engine changes it.
std::string amble::page::Runtime::stamp() {
    return "<meta name=\"generator\" content=\""
#include "stamp.txt"
           "\">";
}
