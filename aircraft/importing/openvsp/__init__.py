"""OpenVSP's .vsp3 models. The meanings of their values are those of the program's source."""
