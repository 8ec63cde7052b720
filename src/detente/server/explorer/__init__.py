"""The pages that people browse. They are rendered here; scripts only draw and suggest."""
