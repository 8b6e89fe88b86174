# No table has this model.
model: acme-7b
