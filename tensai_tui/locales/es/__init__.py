"""Spanish, as in Spain and in Latin America."""
