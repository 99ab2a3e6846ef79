description: The packages, files and services of scmt apply and scmt install-package
