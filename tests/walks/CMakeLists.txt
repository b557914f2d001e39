if(TARGET amble)
    # These pin today's behaviour to the bit. The older formats only have to open whole and stay within tolerance.
    amble_add_walks(mover PREFIX walk.mover/ OPTIONS --tolerance 0 --verify)
    amble_add_walks(demo PREFIX walk.demo/)
    amble_add_walks(formats PREFIX walk.formats/)
    amble_add_walks(released PREFIX walk.released/ OPTIONS --tolerance 0)
endif()
