amble_add_layer(audit USES replay
    PUBLIC_HEADERS audit.hpp finding.hpp report.hpp)
