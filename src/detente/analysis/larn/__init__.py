"""LARN (Han, Choi and Tan 2019): relations learnt from the predicates between two actors."""
