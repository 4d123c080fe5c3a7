recalled: "From the project's memory and the company's rules (dated background):"
