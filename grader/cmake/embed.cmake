# Writes the bytes of INPUT to OUTPUT as the C array NAME.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
file(WRITE ${OUTPUT} "const char ${NAME}[] = {${bytes}0};\n")
